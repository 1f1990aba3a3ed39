package waypost.bulk.sheet;

import java.util.regex.Pattern;
import waypost.management.text.Formulas;

/** What can be told from one cell's text. */
public final class Cells {
    private static final int EXCERPT_CHARS = 60;
    private static final Pattern ROUNDED = Pattern.compile("[+-]?\\d([.,]\\d+)?[Ee]\\+0?[1-9]\\d");
    private static final Pattern FAILED_FORMULA =
            Pattern.compile("#(N/A|NAME\\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!|#{3,})");

    private Cells() {}

    /** Whether a spreadsheet left {@code #N/A} or the like in place of a value. */
    public static boolean isFailedFormula(String cell) {
        return cell.startsWith("#") && FAILED_FORMULA.matcher(cell).matches();
    }

    /** Short enough to quote in an error. */
    public static String excerpt(String text) {
        return excerpt(text, EXCERPT_CHARS);
    }

    /** At most {@code maxChars} characters, the last being an ellipsis if the text was cut. */
    public static String excerpt(String text, int maxChars) {
        return text.codePointCount(0, text.length()) <= maxChars
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxChars - 1)) + "…";
    }

    /** Drops the blanks around a value, invisible ones too, and unwraps {@code ="0123"}, which guards a zero. */
    static String tidy(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isBlank(cell.charAt(start))) {
            start++;
        }
        while (end > start && isBlank(cell.charAt(end - 1))) {
            end--;
        }
        return Formulas.unwrap(cell.substring(start, end));
    }

    /** Whether a spreadsheet took a long number for a quantity, and kept only its first digits. */
    static boolean isRounded(String cell) {
        return cell.indexOf('+', 1) > 0 && ROUNDED.matcher(cell).matches();
    }

    private static boolean isBlank(char c) {
        // A joiner at the end of a word belongs to it in Indic scripts, so it stays.
        return c <= ' '
                || (c > '~'
                        && (Character.isSpaceChar(c) || "\u200b\u200e\u200f\u202a\u202c\u202d\ufeff".indexOf(c) >= 0));
    }
}
