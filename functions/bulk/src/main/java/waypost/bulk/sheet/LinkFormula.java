package waypost.bulk.sheet;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A formula that calls {@code HYPERLINK}. A workbook stores only the text that it shows, so the address is worked out here,
 * if it is made of texts and of the row's own cells, joined by {@code &}.
 *
 * @param row where the formula is written. Rows below may share it, and then mean their own cells
 */
record LinkFormula(String text, long row) {
    private static final Pattern START = Pattern.compile("(?i)\\s*=?\\s*HYPERLINK\\(");
    private static final Pattern TERM =
            Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|\\$?([A-Z]{1,3})(\\d{1,7}))\\s*+([&,)])");
    private static final int MAX_CHARS = 8192;

    static boolean isOne(String formula) {
        return formula.toUpperCase(Locale.ROOT).contains("HYPERLINK(");
    }

    /** Empty if only a spreadsheet can work it out. */
    Optional<String> address(List<String> cells) throws IOException {
        Matcher start = START.matcher(text);
        if (text.length() > MAX_CHARS || !start.lookingAt()) {
            return Optional.empty();
        }
        StringBuilder address = new StringBuilder();
        Matcher term = TERM.matcher(text).region(start.end(), text.length());
        while (term.lookingAt() && address.length() <= Row.MAX_CHARS) {
            if (term.group(1) != null) {
                address.append(term.group(1).replace("\"\"", "\""));
            } else if (Long.parseLong(term.group(3)) == row) {
                int column = WorksheetRows.columnOf(term.group(2));
                address.append(column < cells.size() ? cells.get(column) : "");
            } else {
                break;
            }
            if (!term.group(4).equals("&")) {
                return Optional.of(address.toString());
            }
            term.region(term.end(), text.length());
        }
        return Optional.empty();
    }
}
