package waypost.bulk.sheet;

import java.util.List;
import java.util.regex.Pattern;

/** Knows the lines that reports put around their rows. A customer may be called "Total Wine" or "Created by Asha". */
final class Footers {
    private static final int MAX_CHARS = 200;
    private static final String NOUN =
            "(customer|client|contact|member|recipient|subscriber|user|row|record|result|item|link)";
    private static final Pattern BARE_TOTAL = Pattern.compile("(?i)(grand |sub[ -]?)?totals?:?");
    private static final Pattern COUNT = Pattern.compile(("(?is)[-=*#( ]*+("
                    + "((grand |sub[ -]?)?totals?|count|sum|(total|number of|no\\.? of) \\p{L}++( \\p{L}++)?|NOUN(s|\\(s\\))) ?[:=] ?\\d.*"
                    + "|(grand |sub[ -]?)?totals? [-( ]*+\\d[\\d,.]*+( THINGS)?\\)?"
                    + "|(total|number of|no\\.? of) THINGS:?( \\d[\\d,.]*+)?"
                    + "|\\d[\\d,.]*+ THINGS( (in total|total|selected|found|exported|affected|returned))?[.)]*"
                    + ")")
            .replace("THINGS", NOUN + "(s|\\(s\\))?")
            .replace("NOUN", NOUN));
    private static final Pattern REMARK = Pattern.compile(
            "(?i)[-=*#( ]*+("
                    + "(report )?(generated|exported|printed|created|prepared|downloaded) (on|at|by|from)\\b"
                    + "|end of (the )?(report|list|file|data)|page \\d++ of \\d|confidential\\b|copyright\\b|©|(source|notes?): )");
    private static final Pattern RULE = Pattern.compile("[-=_*~`][-=_*~`+ ]{2,}+");
    private static final Pattern SUM =
            Pattern.compile("(?i)[-=*#( ]*+((grand |sub[ -]?)?totals?|count|sum|number of|no\\.? of)\\b");
    private static final Pattern SENTENCE = Pattern.compile("\\p{L}{2}[:,]? \\p{L}{2}");

    private Footers() {}

    /** Whether the row begins as a total, a count or a report's closing remark does, or is a ruled line. */
    static boolean isWorded(Row row) {
        String first = row.firstValue();
        if (first.length() > MAX_CHARS) {
            return false;
        } else if (BARE_TOTAL.matcher(first).matches()) {
            // Further right, it may be the name of a customer whose first cells are empty.
            return first.equals(row.cells().getFirst()) || !has(row, Shape.PHONE, Shape.EMAIL, Shape.URL);
        } else if (RULE.matcher(first).matches()) {
            return row.cells().stream()
                    .allMatch(cell -> cell.isEmpty() || RULE.matcher(cell).matches());
        } else if (first.indexOf(' ') < 0 && first.indexOf(':') < 0) {
            return false;
        } else if (COUNT.matcher(first).matches()) {
            // A large sum has the shape of a phone number.
            return !has(row, Shape.EMAIL, Shape.URL);
        }
        return REMARK.matcher(first).lookingAt() && !has(row, Shape.PHONE, Shape.EMAIL, Shape.URL);
    }

    /** A row that fills all its columns is a recipient's, such as Copyright Agency's, unless it plainly begins a sum. */
    static boolean isFooter(Row row, int columns) {
        return isWorded(row)
                && (row.filled() < Math.max(2, columns)
                        || SUM.matcher(row.firstValue()).lookingAt());
    }

    /** Whether the row is nothing but some words, in a column of numbers, codes or addresses. */
    static boolean isLoneRemark(Row row, Shape.Tally shapes) {
        String first = row.firstValue();
        return first.indexOf(' ') > 0
                && row.filled() == 1
                && shapes.usual(row.span() - 1).isTelling()
                && Shape.of(first) == Shape.WORDS
                && SENTENCE.matcher(first).find();
    }

    private static boolean has(Row row, Shape... shapes) {
        return row.cells().stream().map(Shape::of).anyMatch(List.of(shapes)::contains);
    }
}
