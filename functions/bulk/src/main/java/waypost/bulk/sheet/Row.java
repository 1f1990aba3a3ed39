package waypost.bulk.sheet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a file.
 *
 * @param number as a spreadsheet shows it, so titles and blank rows count
 * @param fault why the cells cannot be trusted
 */
public record Row(long number, List<String> cells, @Nullable String fault) {
    public static final int MAX_CHARS = 64 * 1024;
    public static final int MAX_CELLS = 500;

    static Row tooLarge(long number) {
        return new Row(number, List.of(), "the row is over the limit of 500 cells or 65,536 characters");
    }

    /** The number of cells up to the last that has a value. */
    int span() {
        int span = cells.size();
        while (span > 0 && cells.get(span - 1).isEmpty()) {
            span--;
        }
        return span;
    }

    /** The number of cells that have a value. */
    int filled() {
        return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** The leftmost value, or empty text. */
    String firstValue() {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return cell;
            }
        }
        return "";
    }

    boolean isBlank() {
        return fault == null && span() == 0;
    }
}
