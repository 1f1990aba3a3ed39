package waypost.management.api;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;

/** Checks that many fields share. Each refusal names the field and its limit. */
public final class Checks {
    private Checks() {}

    /** One line of text, trimmed. */
    public static String text(String field, String value, int maxLength) {
        String text = value.strip();
        if (text.isEmpty() || text.codePointCount(0, text.length()) > maxLength) {
            throw Problem.invalid(field, "use 1 to " + maxLength + " characters");
        }
        if (text.chars().anyMatch(Character::isISOControl)) {
            throw Problem.invalid(field, "use no line breaks or other control characters");
        }
        return text;
    }

    /** As {@link #text}, with blank text counting as none. */
    public static @Nullable String optionalText(String field, @Nullable String value, int maxLength) {
        return value == null || value.isBlank() ? null : text(field, value, maxLength);
    }

    public static String shape(String field, String value, Pattern shape, String advice) {
        if (!shape.matcher(value).matches()) {
            throw Problem.invalid(field, advice);
        }
        return value;
    }

    public static long range(String field, long value, long min, long max) {
        if (value < min || value > max) {
            throw Problem.invalid(field, String.format(Locale.ROOT, "use a number from %,d to %,d", min, max));
        }
        return value;
    }

    /** Checks a list's size, then each element under a name such as {@code tags[2]}. */
    public static <T, U> List<U> each(String field, List<T> values, int maxSize, BiFunction<String, T, U> check) {
        if (values.size() > maxSize) {
            throw Problem.invalid(field, "use at most " + maxSize);
        }
        return IntStream.range(0, values.size())
                .mapToObj(i -> check.apply(field + "[" + i + "]", values.get(i)))
                .toList();
    }
}
