package waypost.bulk.sheet;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import waypost.management.job.Finding;
import waypost.management.text.Formulas;

/** A file's table. Each row has exactly the header's cells, and a fault if its values may not be what was meant. */
public final class Sheet {
    public static final int MAX_ROWS = 10_000_000;

    private final Header header;
    private final RowCheck check;
    private final String format;
    private final Map<Finding, Long> findings = new EnumMap<>(Finding.class);
    private List<Row> first;
    private RowSource rest;

    /** {@code rest} goes on where {@code first}, the first rows below the header, end. */
    Sheet(Header header, List<Row> first, RowSource rest, String format) {
        this.header = header;
        this.check = new RowCheck(header, rest instanceof DelimitedRows);
        this.first = first;
        this.rest = rest;
        this.format = format;
        count(Finding.HEADER_GUESSED, header.isGuessed() ? 1 : 0);
        count(Finding.ABOVE_HEADER, header.recordsAbove());
        count(Finding.UNNAMED_COLUMN, check.endsUnnamed() ? 1 : 0);
    }

    public List<String> columns() {
        return check.columns();
    }

    /** How the file was read, for its owner to check. */
    public String description() {
        return rest instanceof JsonRows
                ? format
                : format + ", header in row " + header.row().number();
    }

    /**
     * Makes a column's cells read as the addresses that they link to, where they show other text, as a workbook's can.
     * For the column of destinations, before {@link #sample} and {@link #forEach}.
     */
    public void followLinks(int column) {
        if (rest instanceof WorksheetRows worksheet) {
            try {
                rest = worksheet.againWithLinks(column);
                first = rest.take(Header.ROWS_SEARCHED);
            } catch (IOException e) {
                throw Refusals.damaged(e);
            }
        }
    }

    /** The values that the first rows have in a column. */
    public List<String> sample(int column) {
        return first.stream()
                .filter(row ->
                        column < row.cells().size() && !row.cells().get(column).isEmpty())
                .filter(row -> !Footers.isWorded(row))
                .map(row -> row.cells().get(column))
                .toList();
    }

    /** Can be called once. Refuses a file that has no header, so a caller first says which column it misses. */
    public void forEach(Consumer<Row> action) {
        if (lacksHeader()) {
            throw Refusals.noHeader();
        }
        Iterator<Row> top = first.iterator();
        boolean disarmed = isDisarmed();
        long count = 0;
        try {
            for (Row row; (row = top.hasNext() ? top.next() : rest.next()) != null; ) {
                if (check.isOnlyNote(row)) {
                    count(Finding.NOTE_IGNORED, 1);
                    continue;
                } else if (++count > MAX_ROWS) {
                    throw Refusals.tooManyRows();
                }
                Row fitted = check.fitted(row);
                count(Finding.NOTE_IGNORED, fitted.fault() == null && check.hasNote(row) ? 1 : 0);
                action.accept(disarmed ? restored(fitted) : fitted);
            }
        } catch (IOException e) {
            throw Refusals.damaged(e);
        }
        if (count == 0) {
            throw Refusals.empty();
        }
        rest.findings().forEach(this::count);
    }

    /** What was guessed or passed over, once the rows have been read. */
    public Map<Finding, Long> findings() {
        return Map.copyOf(findings);
    }

    void count(Finding finding, long times) {
        if (times > 0) {
            findings.merge(finding, times, Long::sum);
        }
    }

    /** Whether this is a result of Waypost's in CSV. An export of links is left to the import, which knows it in any format. */
    private boolean isDisarmed() {
        return rest instanceof DelimitedRows
                && columns().contains("short_url")
                && (columns().contains("error") || !columns().contains("waypost_format"));
    }

    private static Row restored(Row row) {
        return new Row(row.number(), row.cells().stream().map(Formulas::restore).toList(), row.fault());
    }

    private boolean lacksHeader() {
        // A line of text with fewer cells than every row below it is a title.
        return header.evidence() == Header.Evidence.NONE
                || (header.isGuessed()
                        && rest instanceof DelimitedRows
                        && first.stream().allMatch(check::hasNote));
    }
}
