package waypost.core.json;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** RFC 3339 times. */
public final class Times {
    /** Times are stored in UTC with a four-digit year, so no other could be read back. */
    public static final Instant LATEST = Instant.ofEpochSecond(253_402_300_799L, 999_999_999);

    private static final Instant EARLIEST = Instant.ofEpochSecond(-62_167_219_200L);

    /** Each 0 stands for a digit. */
    private static final String PLAIN_UTC = "0000-00-00T00:00:00.000000000";

    private static final int SECONDS_END = PLAIN_UTC.indexOf('.');

    private Times() {}

    /** Reads a time with its offset and a four-digit year, or throws {@link DateTimeException}. */
    public static Instant parse(String text) {
        Instant time = isPlainUtc(text)
                ? parsePlainUtc(text)
                : OffsetDateTime.parse(text).toInstant();
        if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
            throw new DateTimeException("a time lies in the years 0 to 9999, in UTC");
        }
        return time;
    }

    /** As stored times are. Every link has one, and the JDK's parser takes as long over it as the rest of the link takes. */
    private static boolean isPlainUtc(String text) {
        int zone = text.length() - 1;
        if (zone < SECONDS_END || zone == SECONDS_END + 1 || zone > PLAIN_UTC.length() || text.charAt(zone) != 'Z') {
            return false;
        }
        for (int i = 0; i < zone; i++) {
            char c = text.charAt(i);
            if (PLAIN_UTC.charAt(i) == '0' ? c < '0' || c > '9' : c != PLAIN_UTC.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static Instant parsePlainUtc(String text) {
        int nanos = 0;
        for (int i = SECONDS_END + 1; i < PLAIN_UTC.length(); i++) {
            nanos = nanos * 10 + (i < text.length() - 1 ? text.charAt(i) - '0' : 0);
        }
        return LocalDateTime.of(
                        number(text, 0, 4),
                        number(text, 5, 7),
                        number(text, 8, 10),
                        number(text, 11, 13),
                        number(text, 14, 16),
                        number(text, 17, SECONDS_END),
                        nanos)
                .toInstant(ZoneOffset.UTC);
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
