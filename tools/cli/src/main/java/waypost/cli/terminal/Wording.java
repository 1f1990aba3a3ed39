package waypost.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The API's fields and values, worded for people. */
public final class Wording {
    private static final Pattern TIME_FIELD = Pattern.compile("at|from|to|since|until|.*At");
    private static final Pattern CAPITALS = Pattern.compile("\\b(api|dns|id|os|sms|url|utm)\\b|^[a-z]");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm VV", Locale.ROOT);

    private Wording() {}

    /** {@code shortUrl} becomes "Short URL". */
    static String label(String field) {
        String words = field.replaceAll("([a-z])([A-Z])", "$1 $2").toLowerCase(Locale.ROOT);
        return Text.safe(
                CAPITALS.matcher(words).replaceAll(found -> found.group().toUpperCase(Locale.ROOT)));
    }

    /** Safe to print, and empty for a value that says nothing. */
    public static String value(String field, JsonNode value) {
        return Text.safe(
                switch (value.getNodeType()) {
                    case NULL, MISSING -> "";
                    case BOOLEAN -> value.asBoolean() ? "yes" : "no";
                    case NUMBER ->
                        field.equals("clickRate")
                                ? percent(value.asDouble())
                                : value.isIntegralNumber()
                                        ? Text.number(value.asLong())
                                        : value.decimalValue().toPlainString();
                    case ARRAY ->
                        value.valueStream().map(each -> value(field, each)).collect(Collectors.joining(", "));
                    case OBJECT -> pairs(value);
                    default -> TIME_FIELD.matcher(field).matches() ? time(value.asText()) : value.asText();
                });
    }

    /** A share from 0 to 1. One that is above nothing never reads as nothing. */
    public static String percent(double share) {
        return share > 0 && share < 0.0005 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String pairs(JsonNode object) {
        return object.propertyStream()
                .map(pair -> pair.getKey() + "=" + value(pair.getKey(), pair.getValue()))
                .filter(pair -> pair.indexOf('=') < pair.length() - 1)
                .collect(Collectors.joining(" "));
    }

    /** On this machine's clock, with the offset, since the brand's zone may be another. */
    private static String time(String text) {
        try {
            OffsetDateTime local =
                    Instant.parse(text).atZone(ZoneId.systemDefault()).toOffsetDateTime();
            return TIME.format(local.toZonedDateTime()).replace("Z", "UTC");
        } catch (DateTimeException notATime) {
            return text;
        }
    }
}
