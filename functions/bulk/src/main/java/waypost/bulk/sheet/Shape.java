package waypost.bulk.sheet;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What kind of value a cell holds. A column's values share a shape, which its name and a footer do not. */
enum Shape {
    EMPTY,
    WORDS,
    /** Letters and digits with no space, such as {@code C1042}. */
    CODE,
    NUMBER,
    DATE,
    PHONE,
    EMAIL,
    URL;

    private static final Pattern DATE_TEXT =
            Pattern.compile("(\\d{4}-\\d\\d(-\\d\\d)?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4})([T ][\\d:.+Z-]+)?");
    private static final Pattern PHONE_TEXT = Pattern.compile("'?\\+?[\\d ()-]{7,}");
    private static final Pattern EMAIL_TEXT = Pattern.compile("[^@\\s]++@[^@\\s]++");
    private static final Pattern URL_START = Pattern.compile("(?i)https?://");

    static Shape of(String cell) {
        boolean digits = cell.chars().anyMatch(Character::isDigit);
        if (cell.isEmpty()) {
            return EMPTY;
        } else if (URL_START.matcher(cell).lookingAt()) {
            return URL;
        } else if (EMAIL_TEXT.matcher(cell).matches()) {
            return EMAIL;
        } else if (!digits) {
            return WORDS;
        } else if (DATE_TEXT.matcher(cell).matches()) {
            return DATE;
        } else if (PHONE_TEXT.matcher(cell).matches()) {
            return PHONE;
        } else if (cell.codePoints().noneMatch(Character::isLetter)) {
            return NUMBER;
        }
        return cell.indexOf(' ') < 0 ? CODE : WORDS;
    }

    /** Whether it is a way to reach someone, or a destination, which no column is named after. */
    boolean isAddress() {
        return this == PHONE || this == EMAIL || this == URL;
    }

    /** Whether a value of this shape can be told from a name or a remark. */
    boolean isTelling() {
        return this != EMPTY && this != WORDS;
    }

    /** Counts the shapes in each column of some rows. */
    static final class Tally {
        private final Map<Integer, Map<Shape, Integer>> counts = new HashMap<>();

        static Tally of(List<Row> rows) {
            Tally tally = new Tally();
            rows.forEach(tally::add);
            return tally;
        }

        void add(Row row) {
            for (int column = 0, span = row.span(); column < span; column++) {
                Shape shape = Shape.of(row.cells().get(column));
                if (shape != EMPTY) {
                    counts.computeIfAbsent(column, _ -> new EnumMap<>(Shape.class))
                            .merge(shape, 1, Integer::sum);
                }
            }
        }

        /** The commonest shape of a column's values, and of equals the more telling. Empty if it has none. */
        Shape usual(int column) {
            return counts.getOrDefault(column, Map.of()).entrySet().stream()
                    .max(Map.Entry.<Shape, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                    .map(Map.Entry::getKey)
                    .orElse(EMPTY);
        }
    }
}
