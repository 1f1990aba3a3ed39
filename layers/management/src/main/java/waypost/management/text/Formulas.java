package waypost.management.text;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a cell, by the leading apostrophe that spreadsheets use for text. */
public final class Formulas {
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[+-]\\d+(\\.\\d+)?");

    private Formulas() {}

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
