package waypost.bulk.sheet;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The row that names the columns, found among a file's first rows, where titles and notes may precede it.
 *
 * @param recordsAbove how many of the rows above it look like those below
 * @param below the rest of the first rows
 */
record Header(Row row, Evidence evidence, long recordsAbove, List<Row> below) {
    static final int ROWS_SEARCHED = 100;

    /** Orders the readings of one text under different delimiters, the likeliest last. */
    static final Comparator<Header> LIKELIHOOD = Comparator.comparing(Header::expected)
            .thenComparingLong(Header::agreement)
            .thenComparingInt(header -> header.row.span());

    /** Why a row is taken for the header. */
    enum Evidence {
        /** The file has no header. The row stands in for one, so that a refusal can say which column is missing. */
        NONE,
        /** The file has nothing but words, so only its place speaks for it. */
        POSITION,
        /** It has words where the rows below have numbers, codes or addresses. */
        SHAPES,
        /** It has a name that columns often have. */
        USUAL_NAMES,
        /** It has the columns that the job looks for. */
        EXPECTED
    }

    static Optional<Header> find(List<Row> top, Predicate<List<String>> isExpected) {
        List<Row> sound = top.stream().filter(row -> row.fault() == null).toList();
        if (sound.isEmpty()) {
            return Optional.empty();
        }
        List<RowSigns> signs = RowSigns.of(sound);
        Optional<Row> expected = widest(sound.stream().filter(row -> isExpected.test(row.cells())));
        if (expected.isPresent()) {
            return Optional.of(at(expected.get(), Evidence.EXPECTED, top, signs));
        }
        RowSigns likeliest = likeliest(signs);
        return Optional.of(
                likeliest == null
                        ? at(
                                widest(sound.stream()).orElseThrow(),
                                onlyWords(signs) ? Evidence.POSITION : Evidence.NONE,
                                top,
                                signs)
                        : at(
                                likeliest.row(),
                                likeliest.usualNames() > 0 ? Evidence.USUAL_NAMES : Evidence.SHAPES,
                                top,
                                signs));
    }

    boolean isGuessed() {
        return evidence == Evidence.POSITION || evidence == Evidence.SHAPES;
    }

    boolean expected() {
        return evidence == Evidence.EXPECTED;
    }

    /** How many cells a sound row of a text may have. Some programs end every row but the header with a delimiter. */
    int width() {
        int narrowest = below.stream()
                .filter(r -> r.fault() == null && !Footers.isWorded(r))
                .mapToInt(r -> r.cells().size())
                .min()
                .orElse(0);
        return Math.max(row.cells().size(), narrowest);
    }

    private long agreement() {
        int width = width();
        return row.cells().size() == 1
                ? 0
                : below.stream().filter(r -> r.cells().size() == width).count();
    }

    /** Of two neighbours that are as likely, the upper is a title. Below someone's row, only usual names will do. */
    private static @Nullable RowSigns likeliest(List<RowSigns> rows) {
        RowSigns best = null;
        RowSigns previous = null;
        boolean belowRecord = false;
        for (RowSigns signs : rows) {
            boolean possible = signs.score() > 0
                    && (!belowRecord || (signs.usualNames() > 0 && signs.likenesses() == 0))
                    && (previous == null || !signs.equals(rows.getLast()) || signs.usualNames() > 1);
            if (possible
                    && (best == null
                            || signs.score() > best.score()
                            || (signs.score() == best.score() && best.equals(previous)))) {
                best = signs;
            }
            belowRecord |= signs.isRecord();
            previous = signs;
        }
        return best;
    }

    private static Header at(Row row, Evidence evidence, List<Row> top, List<RowSigns> signs) {
        // Where all values are words, only its width tells someone's row from a title.
        boolean onlyWords = signs.stream().noneMatch(RowSigns::isRecord);
        long recordsAbove = signs.stream()
                .filter(above -> above.row().number() < row.number())
                .filter(above -> above.isRecord()
                        || (onlyWords
                                && above.row().filled() >= row.filled()
                                && !above.row().firstValue().matches("(?s).*:|sep=.?")
                                && (row.filled() > 1 || !above.equals(signs.getFirst()))))
                .count();
        return new Header(row, evidence, recordsAbove, top.subList(top.indexOf(row) + 1, top.size()));
    }

    private static boolean onlyWords(List<RowSigns> rows) {
        return rows.stream()
                .flatMap(signs -> signs.row().cells().stream())
                .map(Shape::of)
                .noneMatch(Shape::isTelling);
    }

    private static Optional<Row> widest(Stream<Row> rows) {
        return rows.min(Comparator.comparingInt((Row row) -> -names(row)).thenComparingLong(Row::number));
    }

    /** Data frames are saved with no name over their first column, the row numbers. */
    private static int names(Row row) {
        int filled = row.filled();
        return row.cells().getFirst().isEmpty() && filled == row.span() - 1 ? filled + 1 : filled;
    }
}
