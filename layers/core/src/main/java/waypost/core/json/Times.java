package waypost.core.json;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** RFC 3339 times. */
public final class Times {
    /** Times are stored in UTC with a four-digit year, so no other could be read back. */
    public static final Instant LATEST = Instant.ofEpochSecond(253_402_300_799L, 999_999_999);

    private static final Instant EARLIEST = Instant.ofEpochSecond(-62_167_219_200L);

    private Times() {}

    /** Reads a time with its offset and a four-digit year, or throws {@link DateTimeException}. */
    public static Instant parse(String text) {
        Instant time = OffsetDateTime.parse(text).toInstant();
        if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
            throw new DateTimeException("a time lies in the years 0 to 9999, in UTC");
        }
        return time;
    }
}
