package waypost.management.text;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a cell, by the leading apostrophe that spreadsheets use for text. */
public final class Formulas {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[+-]\\d+(\\.\\d+)?");

    /** Excel shows such a number as it is written. One of more digits becomes 9.88E+09 in a narrow column. */
    private static final Pattern SHORT_NUMBER = Pattern.compile("0|[1-9]\\d{0,7}");

    /** What Excel may take for a number, a date or a time. It holds no quote, so it cannot break out of a text. */
    private static final Pattern CONVERTIBLE =
            Pattern.compile("(?i)(?=.{1,200}$)(?=\\D*\\d)(?:[-+\\d .,:/()%\\p{Sc}]|(?<=\\d)e(?=[-+]?\\d)|[ap]m"
                    + "|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
                    + "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)++");

    private Formulas() {}

    /**
     * For a CSV that Excel will open: {@code 09876543210} becomes {@code ="09876543210"}, which it shows as written. Any
     * other text that it would run is disarmed.
     */
    public static String keepAsText(String cell) {
        return isConvertible(cell) && !SHORT_NUMBER.matcher(cell).matches() ? "=\"" + cell + "\"" : disarm(cell);
    }

    /** The value within {@code ="0123"}, or else the cell itself. */
    public static String unwrap(String cell) {
        if (cell.length() <= 3 || !cell.startsWith("=\"") || !cell.endsWith("\"")) {
            return cell;
        }
        String value = cell.substring(2, cell.length() - 1);
        return isConvertible(value) ? value : cell;
    }

    private static boolean isConvertible(String cell) {
        return CONVERTIBLE.matcher(cell).matches();
    }

    /** A signed number such as {@code +919876543210} is left alone: an SMS gateway must be able to read it. */
    public static String disarm(String cell) {
        return isRisky(cell) ? "'" + cell : cell;
    }

    /** The exact reverse of {@link #disarm}, for reading Waypost's own files. */
    public static String restore(String cell) {
        return cell.startsWith("'") && isRisky(cell.substring(1)) ? cell.substring(1) : cell;
    }

    private static boolean isRisky(String cell) {
        // Spreadsheets may skip leading blanks. Skipping apostrophes too is what makes disarming reversible.
        int first = 0;
        while (first < cell.length() && (cell.charAt(first) <= ' ' || cell.charAt(first) == '\'')) {
            first++;
        }
        return first < cell.length()
                && "=@+-".indexOf(cell.charAt(first)) >= 0
                && !PLAIN_NUMBER.matcher(cell).region(first, cell.length()).matches();
    }
}
