package waypost.bulk.sheet;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells a workbook's numbers. Only two kinds of style change the value: dates, and zeros kept before digits. */
final class NumberStyles {
    private static final int MAX_STYLES = 100_000;
    private static final int MAX_CODE_CHARS = 255;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int LAST_DAY = 2_958_465;
    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|[_*].|(?i:general)");
    private static final Pattern DATE_PART = Pattern.compile("[dmyhsDMYHS]");
    private static final Pattern PADDED = Pattern.compile("(\\+?)(0{2,30})");

    /** A date, or a number with a sign and a least number of digits. */
    private record Style(boolean date, String prefix, int digits) {
        static final Style PLAIN = new Style(false, "", 0);
        static final Style DATE = new Style(true, "", 0);
    }

    private final List<Style> styles = new ArrayList<>();
    private final boolean from1904;
    private final boolean lost;

    /** For a workbook with no styles. If it names some that are {@code lost}, a styled number cannot be spelled. */
    NumberStyles(boolean lost) {
        this.from1904 = false;
        this.lost = lost;
    }

    NumberStyles(Xml part, boolean from1904) throws IOException {
        this.from1904 = from1904;
        this.lost = false;
        Map<String, Style> custom = new HashMap<>();
        for (String name = part.nextWithin(""); name != null; name = part.nextWithin("")) {
            if (name.equals("numFmts")) {
                while (part.seek("numFmt", "numFmts") && custom.size() < MAX_STYLES) {
                    custom.put(Cells.excerpt(part.attribute("numFmtId")), custom(part.attribute("formatCode")));
                }
            } else if (name.equals("cellXfs")) {
                while (part.seek("xf", "cellXfs") && styles.size() < MAX_STYLES) {
                    String id = part.attribute("numFmtId");
                    styles.add(custom.getOrDefault(id, builtIn(id)));
                }
            }
        }
    }

    String spell(String stored, int styleIndex) throws IOException {
        if (lost && styleIndex != 0) {
            throw Parts.missing();
        }
        double value;
        try {
            value = Double.parseDouble(stored);
        } catch (NumberFormatException e) {
            throw new IOException("a number cell holds no number", e);
        }
        Style style = styleIndex >= 0 && styleIndex < styles.size() ? styles.get(styleIndex) : Style.PLAIN;
        if (style.date() && value >= 0 && value <= LAST_DAY) {
            return date(value);
        }
        if (!(Math.abs(value) < 1e15)) {
            // Excel keeps 15 digits. This spelling makes it the row's error, as it would be in a CSV.
            return Double.isFinite(value) ? String.format(Locale.ROOT, "%.5E", value) : "#NUM!";
        }
        String digits = new BigDecimal(value, EXCEL_DIGITS).stripTrailingZeros().toPlainString();
        boolean whole = value >= 0 && value == Math.rint(value);
        return whole ? style.prefix() + "0".repeat(Math.max(0, style.digits() - digits.length())) + digits : digits;
    }

    private String date(double days) {
        // Excel believes in 29 February 1900, so its days before that count from one day later.
        LocalDate zero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < 61 ? 31 : 30);
        LocalDateTime time = zero.atStartOfDay().plusSeconds(Math.round(days * SECONDS_PER_DAY));
        if (days < 1) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return days == Math.rint(days)
                ? time.toLocalDate().toString()
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    }

    private static Style builtIn(String id) {
        return id.matches("1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]") ? Style.DATE : Style.PLAIN;
    }

    private static Style custom(String code) {
        if (code.length() > MAX_CODE_CHARS) {
            return Style.PLAIN;
        }
        Matcher padded = PADDED.matcher(code.replaceAll("[\"\\\\]", ""));
        if (padded.matches()) {
            return new Style(false, padded.group(1), padded.group(2).length());
        }
        return DATE_PART.matcher(LITERALS.matcher(code).replaceAll("")).find() ? Style.DATE : Style.PLAIN;
    }
}
