package waypost.bulk.sheet;

import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.management.job.Finding;

/** JSON objects as a table. Its rows are numbered as in the result, where the first object is row 2. */
final class JsonRows implements RowSource {
    private static final int HEAD_CHARS = 1000;
    private static final Pattern START = Pattern.compile("\\s*+(\\[\\s*+]\\s*+$|(\\[\\s*+)?\\{\\s*+[\"}])");
    private static final Pattern HALF_CHARACTER = Pattern.compile("\\p{Cs}");

    interface Text {
        Reader open() throws IOException;
    }

    private final JsonRecords records;
    private final List<String> names;
    private long number = 1;

    private JsonRows(JsonRecords records, List<String> names) {
        this.records = records;
        this.names = names;
    }

    static boolean isJson(Reader text) throws IOException {
        return START.matcher(TextTable.peek(text, HEAD_CHARS)).lookingAt();
    }

    /** An object leaves out what it lacks, so a first pass finds the columns: the only password may be in the last. */
    static Sheet read(Text text, String encoding) throws IOException {
        List<String> names = namesIn(new JsonRecords(text.open()));
        JsonRows rows = new JsonRows(new JsonRecords(text.open()), names);
        List<Row> top = rows.take(Header.ROWS_SEARCHED);
        Row header = new Row(1, names.stream().map(JsonRows::tidy).toList(), null);
        if (header.isBlank()) {
            throw Refusals.empty();
        }
        return new Sheet(new Header(header, Header.Evidence.EXPECTED, 0, top), top, rows, encoding + " JSON");
    }

    @Override
    public @Nullable Row next() throws IOException {
        for (Map<String, String> record; (record = records.next()) != null; ) {
            Row row = rowOf(record);
            if (!row.isBlank()) {
                return row;
            }
        }
        return null;
    }

    @Override
    public Map<Finding, Long> findings() {
        return records.hasMorePages() ? Map.of(Finding.MORE_PAGES, 1L) : Map.of();
    }

    private Row rowOf(Map<String, String> record) {
        number++;
        return record.values().stream().mapToInt(String::length).sum() > Row.MAX_CHARS
                ? Row.tooLarge(number)
                : new Row(
                        number,
                        names.stream()
                                .map(name -> tidy(record.getOrDefault(name, "")))
                                .toList(),
                        null);
    }

    private static List<String> namesIn(JsonRecords records) throws IOException {
        Set<String> names = new LinkedHashSet<>();
        long count = 0;
        for (Map<String, String> record; (record = records.next()) != null; ) {
            if (++count > Sheet.MAX_ROWS) {
                throw Refusals.tooManyRows();
            } else if (names.addAll(record.keySet())
                    && (names.size() > Row.MAX_CELLS
                            || names.stream().mapToInt(String::length).sum() > Row.MAX_CHARS)) {
                throw Refusals.badHeader(
                        "The JSON's objects have over 500 different names, or 65,536 characters of them.");
            }
        }
        return List.copyOf(names);
    }

    /** An escape can spell half a character, which is then reported like any damaged one. */
    private static String tidy(String text) {
        return Cells.tidy(HALF_CHARACTER.matcher(text).replaceAll("\ufffd"));
    }
}
