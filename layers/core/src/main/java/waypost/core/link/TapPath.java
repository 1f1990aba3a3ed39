package waypost.core.link;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The path of a tap: {@code /{code}} or {@code /{SENDER}/{code}}. The redirect and the rollup both read paths here, so
 * a tap is counted on the link that answered it.
 */
public record TapPath(@Nullable String sender, Code code) {
    /** Forgives what sentences leave stuck to the end of a link: full stops, brackets, slashes, a danda. */
    public static Optional<TapPath> parse(String decodedPath) {
        // API Gateway cuts a path at a decoded question mark, and the edge log does not.
        int end = decodedPath.indexOf('?');
        end = end < 0 ? decodedPath.length() : end;
        while (end > 0 && !Character.isLetterOrDigit(decodedPath.codePointBefore(end))) {
            end -= Character.charCount(decodedPath.codePointBefore(end));
        }
        String[] parts = decodedPath.substring(0, end).split("/", 4);
        if (parts.length < 2 || parts.length > 3 || !parts[0].isEmpty()) {
            return Optional.empty();
        }
        String sender = parts.length == 3 && !parts[1].isEmpty() ? parts[1] : null;
        return Code.parse(parts[parts.length - 1]).map(code -> new TapPath(sender, code));
    }
}
