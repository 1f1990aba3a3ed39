package waypost.bulk.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's table. Each row has exactly the header's cells, and a fault if its values may not be what was meant. */
public final class Sheet {
    public static final int MAX_ROWS = 10_000_000;

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?");
    private static final int MAX_TOTAL_CHARS = 13;

    private final Header header;
    private final List<String> columns;
    private final int width;
    private final Iterator<Row> first;
    private final RowSource rest;
    private final boolean delimited;
    private final String format;

    /** {@code rest} goes on where the header's rows end. */
    Sheet(Header header, RowSource rest, String format) {
        this.header = header;
        this.columns = header.columns();
        this.width = header.width();
        this.first = header.below().iterator();
        this.rest = rest;
        this.delimited = rest instanceof DelimitedRows;
        this.format = format;
    }

    public List<String> columns() {
        return columns;
    }

    /** How the file was read, for its owner to check. */
    public String description() {
        return format + ", header in row " + header.row().number();
    }

    /** The values that the first rows have in a column. */
    public List<String> sample(int column) {
        return header.below().stream()
                .filter(row ->
                        column < row.cells().size() && !row.cells().get(column).isEmpty())
                .map(row -> row.cells().get(column))
                .toList();
    }

    /** Can be called once. */
    public void forEach(Consumer<Row> action) {
        long count = 0;
        try {
            for (Row row; (row = first.hasNext() ? first.next() : rest.next()) != null; ) {
                if (++count > MAX_ROWS) {
                    throw Refusals.tooManyRows();
                }
                action.accept(new Row(row.number(), aligned(row), row.fault() == null ? fault(row) : row.fault()));
            }
        } catch (IOException e) {
            throw Refusals.damaged(e);
        }
        if (count == 0) {
            throw Refusals.empty();
        }
    }

    /** Pads a short row, and keeps a long one's surplus in its last cell. */
    private List<String> aligned(Row row) {
        int size = columns.size();
        if (row.cells().size() == size) {
            return row.cells();
        }
        List<String> cells = new ArrayList<>(row.cells().subList(0, Math.min(size, row.span())));
        if (row.span() > size) {
            cells.set(size - 1, String.join(",", row.cells().subList(size - 1, row.span())));
        }
        cells.addAll(Collections.nCopies(size - cells.size(), ""));
        return cells;
    }

    private @Nullable String fault(Row row) {
        List<String> cells = row.cells();
        int span = row.span();
        // An extra cell counts even if empty: an unquoted comma pushes an empty last cell out.
        if (span > columns.size() || cells.size() > width) {
            return "the row has more cells than the header's %d, so its values may have shifted; quote any value that contains the separator"
                    .formatted(columns.size());
        } else if (delimited && cells.size() == 1 && columns.size() > 2) {
            return "the row has 1 cell where the header has " + columns.size();
        } else if (cells.subList(0, span).equals(columns)) {
            return "the row repeats the header";
        } else if (cells.getFirst().length() <= MAX_TOTAL_CHARS
                && TOTAL.matcher(cells.getFirst()).matches()) {
            return "the row looks like a total";
        }
        for (int i = 0; i < span; i++) {
            if (Cells.isRounded(cells.get(i))) {
                return "%s: a spreadsheet has ruined the number %s by rounding it to scientific notation; export the column as text"
                        .formatted(Cells.excerpt(columns.get(i)), Cells.excerpt(cells.get(i)));
            } else if (cells.get(i).indexOf('\ufffd') >= 0) {
                return Cells.excerpt(columns.get(i))
                        + ": a character is damaged or in another encoding than the file's";
            }
        }
        return null;
    }
}
