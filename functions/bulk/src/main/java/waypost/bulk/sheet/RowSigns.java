package waypost.bulk.sheet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What speaks for one of a file's first rows being the header, and what for its being someone's row.
 *
 * @param usualNames cells such as "Phone" that are no value further down their column
 * @param contrasts cells of words over a column of numbers, codes or addresses
 * @param likenesses cells that have the telling shape of the values below them
 * @param hasAddress whether it holds a phone number, an email address or a URL
 */
record RowSigns(Row row, int usualNames, int contrasts, int likenesses, boolean hasAddress) {
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    private record Value(int column, String text) {}

    /** Holds each row against those below it. */
    static List<RowSigns> of(List<Row> rows) {
        List<RowSigns> signs = new ArrayList<>();
        Shape.Tally below = new Shape.Tally();
        Set<Value> values = new HashSet<>();
        Set<List<String>> copies = new HashSet<>();
        for (Row row : rows.reversed()) {
            // A header that is repeated further down is still the header.
            signs.add(of(row, below, copies.add(row.cells()) || row.span() == 1 ? values : Set.of()));
            if (!Footers.isWorded(row)) {
                below.add(row);
            }
            for (int column = 0, span = row.span(); column < span; column++) {
                values.add(new Value(column, row.cells().get(column)));
            }
        }
        return signs.reversed();
    }

    private static RowSigns of(Row row, Shape.Tally below, Set<Value> valuesBelow) {
        int usualNames = 0;
        int contrasts = 0;
        int likenesses = 0;
        boolean hasAddress = false;
        for (int column = 0, span = row.span(); column < span; column++) {
            String cell = row.cells().get(column);
            Shape shape = Shape.of(cell);
            Shape usual = below.usual(column);
            boolean lettered = shape == Shape.WORDS || shape == Shape.CODE;
            hasAddress |= shape.isAddress();
            if (lettered
                    && ColumnWords.isUsualName(cell)
                    && (usual.isTelling() || !valuesBelow.contains(new Value(column, cell)))
                    && (shape != usual || shape == Shape.WORDS)) {
                usualNames++;
            } else if (shape == usual
                    && shape.isTelling()
                    && !YEAR.matcher(cell).matches()) {
                likenesses++;
            }
            if (lettered && shape != usual && usual.isTelling() && !ColumnWords.meansNoValue(cell)) {
                contrasts++;
            }
        }
        return new RowSigns(row, usualNames, contrasts, likenesses, hasAddress);
    }

    /** Above zero if the row may be the header. */
    int score() {
        return hasAddress || Footers.isWorded(row) ? 0 : 2 * usualNames + contrasts - 2 * likenesses;
    }

    /** A title's line such as "Exported:,2026-10-01" is none. */
    boolean isRecord() {
        return likenesses > 0 && score() <= 0 && !row.firstValue().endsWith(":") && !Footers.isWorded(row);
    }
}
