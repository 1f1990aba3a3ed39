package waypost.json;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;

/** RFC 3339 times. */
public final class Times {
    private Times() {}

    /** Reads a time with its offset and a four-digit year, or throws {@link DateTimeException}. */
    public static Instant parse(String text) {
        if (text.isEmpty() || !Character.isDigit(text.charAt(0))) {
            throw new DateTimeException("a time starts with its year");
        }
        return OffsetDateTime.parse(text).toInstant();
    }
}
