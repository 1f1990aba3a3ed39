package waypost.cli.terminal;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;
import waypost.management.text.Plural;

/** Text as a terminal shows it. */
public final class Text {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    /** Controls, line breaks, and the marks that reorder what follows. Joiners stay: Indic scripts and emoji need them. */
    private static final Pattern COMMANDING =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    private Text() {}

    /** Spells out whatever a terminal would obey. The escapes are JSON's, so a line of JSON keeps its meaning. */
    public static String safe(String text) {
        return COMMANDING
                .matcher(text)
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    }

    /** Such as "1 link" and "2,000 links". */
    public static String count(long amount, String noun) {
        return Plural.of(amount, noun);
    }

    public static String number(long amount) {
        return Long.toString(amount).replaceAll("(?<=\\d)(?=(\\d{3})+$)", ",");
    }

    /** In columns. */
    public static int width(String text) {
        return text.codePoints()
                .map(codePoint -> Math.max(0, WCWidth.wcwidth(codePoint)))
                .sum();
    }

    static String cut(String text, int columns) {
        if (width(text) <= columns) {
            return text;
        }
        int end = 0;
        int used = 0;
        for (Matcher next = GRAPHEME.matcher(text); next.find(); end = next.end()) {
            used += width(next.group());
            if (used >= columns) {
                break;
            }
        }
        return text.substring(0, end) + "…";
    }

    public static String padded(String text, int columns) {
        return text + " ".repeat(Math.max(0, columns - width(text)));
    }

    static String toRight(String text, int columns) {
        return " ".repeat(Math.max(0, columns - width(text))) + text;
    }
}
