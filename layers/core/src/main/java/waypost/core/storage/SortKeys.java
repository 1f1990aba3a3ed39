package waypost.core.storage;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Spells values so that they sort as text in the order in which they sort as values. */
public final class SortKeys {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final int NUMBER_DIGITS = 12;

    private SortKeys() {}

    public static String of(Instant time) {
        return TIME.format(time);
    }

    /** For a number from zero to under a trillion. */
    public static String of(long number) {
        String digits = Long.toString(number);
        return "0".repeat(NUMBER_DIGITS - digits.length()) + digits;
    }
}
