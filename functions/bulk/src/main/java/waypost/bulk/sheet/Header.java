package waypost.bulk.sheet;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The row that names the columns, found among a file's first rows, where titles and notes may precede it.
 *
 * @param expected whether it has the columns that the job looks for
 * @param below the rest of the first rows
 */
record Header(Row row, boolean expected, List<Row> below) {
    static final int ROWS_SEARCHED = 100;

    /** Orders the readings of one text under different delimiters, the likeliest last. */
    static final Comparator<Header> LIKELIHOOD = Comparator.comparing(Header::expected)
            .thenComparingLong(Header::agreement)
            .thenComparingInt(header -> header.row.span());

    static Optional<Header> find(List<Row> top, Predicate<List<String>> isExpected) {
        List<Row> sound = top.stream().filter(row -> row.fault() == null).toList();
        if (sound.isEmpty()) {
            return Optional.empty();
        }
        Optional<Row> expected = widest(sound.stream().filter(row -> isExpected.test(row.cells())));
        int[] widths = sound.stream()
                .skip(sound.size() / 2)
                .mapToInt(row -> row.cells().size())
                .sorted()
                .toArray();
        Row row = expected.or(() -> sound.stream()
                        .filter(r -> names(r) >= widths[widths.length / 2])
                        .findFirst())
                .or(() -> widest(sound.stream()))
                .orElseThrow();
        return Optional.of(new Header(row, expected.isPresent(), top.subList(top.indexOf(row) + 1, top.size())));
    }

    List<String> columns() {
        return List.copyOf(row.cells().subList(0, row.span()));
    }

    /** How many cells a sound row may have. Some programs end every row but the header with a delimiter. */
    int width() {
        int narrowest = below.stream()
                .filter(r -> r.fault() == null)
                .mapToInt(r -> r.cells().size())
                .min()
                .orElse(0);
        return Math.max(row.cells().size(), narrowest);
    }

    private long agreement() {
        int width = width();
        return row.span() == 1
                ? 0
                : below.stream().filter(r -> r.cells().size() == width).count();
    }

    private static Optional<Row> widest(Stream<Row> rows) {
        return rows.min(Comparator.comparingInt((Row row) -> -names(row)).thenComparingLong(Row::number));
    }

    /** Data frames are saved with no name over their first column, the row numbers. */
    private static int names(Row row) {
        int filled = (int) row.cells().stream().filter(cell -> !cell.isEmpty()).count();
        return row.cells().getFirst().isEmpty() && filled == row.span() - 1 ? filled + 1 : filled;
    }
}
