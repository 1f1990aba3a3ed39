package waypost.bulk.sheet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fits rows to the header's columns, and finds why a row's values may not be what was meant. */
final class RowCheck {
    private final List<String> columns;
    private final boolean delimited;
    private final int named;
    private final int headerCells;
    private final int width;
    private final Shape.Tally shapes;

    /** A text's header has a cell, if only an empty one, for each column. A workbook does not store empty cells. */
    RowCheck(Header header, boolean delimited) {
        this.delimited = delimited;
        this.named = header.row().span();
        this.headerCells = delimited ? header.row().cells().size() : Row.MAX_CELLS;
        this.width = delimited ? header.width() : Row.MAX_CELLS;
        List<Row> sample = header.below().stream()
                .filter(row -> row.fault() == null && !Footers.isWorded(row))
                .toList();
        List<Row> within = sample.stream().filter(row -> row.span() <= named).toList();
        this.shapes = Shape.Tally.of(within.isEmpty() ? sample : within);
        // Columns after the last name count as far as most rows fill them.
        int[] spans = sample.stream()
                .mapToInt(row -> isShifted(row) ? named : row.span())
                .sorted()
                .toArray();
        int usualSpan = spans.length == 0 ? named : spans[(spans.length - 1) / 2];
        this.columns = resized(header.row().cells(), Math.clamp(usualSpan, named, headerCells));
    }

    /** A column with no name has an empty one. */
    List<String> columns() {
        return columns;
    }

    boolean endsUnnamed() {
        return columns.size() > named;
    }

    /** Whether a row has values to the right of the columns. */
    boolean hasNote(Row row) {
        return row.span() > columns.size();
    }

    /** Whether a row has such values and no others. */
    boolean isOnlyNote(Row row) {
        return hasNote(row)
                && !delimited
                && row.cells().subList(0, columns.size()).stream().allMatch(String::isEmpty)
                && row.cells().stream().map(Shape::of).noneMatch(Shape::isAddress);
    }

    /** A row with a fault keeps its surplus in its last cell, for its owner to see. */
    Row fitted(Row row) {
        String fault = row.fault() == null ? fault(row) : row.fault();
        int size = columns.size();
        List<String> cells = row.cells().size() == size ? row.cells() : resized(row.cells(), size);
        if (fault != null && hasNote(row)) {
            cells = new ArrayList<>(cells);
            cells.set(size - 1, String.join(",", row.cells().subList(size - 1, row.span())));
        }
        return new Row(row.number(), cells, fault);
    }

    private @Nullable String fault(Row row) {
        List<String> cells = row.cells();
        int span = Math.min(row.span(), columns.size());
        if (delimited && cells.size() == 1 && columns.size() > 2) {
            return "the row has 1 cell where the header has " + columns.size();
        } else if (Footers.isFooter(row, named) || Footers.isLoneRemark(row, shapes)) {
            return "the row looks like a total or a remark, and not like the rows around it";
        } else if (!delimited
                && (isShifted(row) || cells.subList(0, span).stream().allMatch(String::isEmpty))) {
            return "the row's values lie to the right of their columns; move them under the header's names";
        } else if (delimited && hasTooManyCells(row)) {
            return "the row has more cells than the header's %d, so its values may have shifted; quote any value that contains the separator"
                    .formatted(columns.size());
        } else if (row.span() == named && cells.subList(0, named).equals(columns.subList(0, named))) {
            return "the row repeats the header";
        }
        for (int i = 0; i < span; i++) {
            if (Cells.isRounded(cells.get(i))) {
                return "%s: a spreadsheet has ruined the number %s by rounding it to scientific notation; export the column as text"
                        .formatted(nameOf(i), Cells.excerpt(cells.get(i)));
            } else if (cells.get(i).indexOf('\ufffd') >= 0) {
                return nameOf(i) + ": a character is damaged or in another encoding than the file's";
            }
        }
        return null;
    }

    /**
     * An extra cell counts even if empty: an unquoted comma pushes an empty last cell out. A value under an empty cell of
     * the header is a note only if the value before it is plainly in its place.
     */
    private boolean hasTooManyCells(Row row) {
        return row.cells().size() > width
                || row.span() > headerCells
                || isShifted(row)
                || (hasNote(row) && !(fitsLastName(row, named - 1) && !fitsLastName(row, named)));
    }

    /** Whether the value that belongs under the last name lies further right. */
    private boolean isShifted(Row row) {
        return row.span() > named
                && !fitsLastName(row, named - 1)
                && (fitsLastName(row, named) || fitsLastName(row, row.span() - 1));
    }

    private boolean fitsLastName(Row row, int column) {
        Shape usual = shapes.usual(named - 1);
        return usual.isTelling() && Shape.of(row.cells().get(column)) == usual;
    }

    private String nameOf(int column) {
        return columns.get(column).isEmpty() ? "column " + (column + 1) : Cells.excerpt(columns.get(column));
    }

    private static List<String> resized(List<String> cells, int size) {
        List<String> resized = new ArrayList<>(cells.subList(0, Math.min(size, cells.size())));
        resized.addAll(Collections.nCopies(size - resized.size(), ""));
        return Collections.unmodifiableList(resized);
    }
}
