package waypost.bulk.result;

import java.util.Locale;
import java.util.regex.Pattern;

/** Fits a text to a workbook's cell. */
final class CellText {
    static final int MAX_CHARS = 32_767;

    /** What XML cannot hold, and the start of a text that would be taken for an escape. */
    private static final Pattern UNWRITABLE =
            Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff\\p{Cs}]|_(?=x\\p{XDigit}{4})");

    private CellText() {}

    /** A text that is too long ends in an ellipsis. */
    static String cut(String text) {
        if (text.length() <= MAX_CHARS) {
            return text;
        }
        int end = MAX_CHARS - 1;
        return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "…";
    }

    /** In the workbook's own notation, {@code _x000B_}, which spreadsheets and Waypost's reader turn back. */
    static String escape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c >= Character.MIN_SURROGATE || (c == '_' && text.startsWith("x", i + 1))) {
                return UNWRITABLE
                        .matcher(text)
                        .replaceAll(found -> String.format(
                                Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
            }
        }
        return text;
    }
}
