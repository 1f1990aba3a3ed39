package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;

/**
 * The last part of a short link, as its owner spelled it. Codes of eight or more characters match in any letter case,
 * and shorter ones exactly; equality follows that.
 */
public record Code(@JsonValue String text) {
    public static final int MAX_LENGTH = 64;
    public static final int MIN_CASE_BLIND_LENGTH = 8;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Code {
        if (!isValid(text)) {
            throw Problem.invalid(
                    "alias", "use 1 to 64 letters, digits, '-' or '_', starting and ending with a letter or digit");
        }
    }

    public static Optional<Code> parse(String text) {
        return isValid(text) ? Optional.of(new Code(text)) : Optional.empty();
    }

    /** The one spelling under which every match of this code is stored and counted. */
    public String folded() {
        return text.length() >= MIN_CASE_BLIND_LENGTH ? text.toLowerCase(Locale.ROOT) : text;
    }

    static boolean isAlphanumeric(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    }

    private static boolean isValid(String text) {
        int last = text.length() - 1;
        for (int i = 0; i <= last; i++) {
            char c = text.charAt(i);
            if (!isAlphanumeric(c) && !((c == '-' || c == '_') && i > 0 && i < last)) {
                return false;
            }
        }
        return last >= 0 && last < MAX_LENGTH;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Code code && folded().equals(code.folded());
    }

    @Override
    public int hashCode() {
        return folded().hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
