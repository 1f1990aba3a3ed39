package waypost.link;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Optional;

/**
 * A URL that has passed the destination checks: printable ASCII, with its scheme and host spelled as a browser would
 * spell them. Users' text becomes one only through those checks.
 */
public record Destination(@JsonValue String url) {
    public static final int MAX_BYTES = 8192;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Destination {}

    /** The host that a browser would open, without a final dot. An app's own scheme has none. */
    public Optional<String> host() {
        if (!url.startsWith("https://") && !url.startsWith("http://")) {
            return Optional.empty();
        }
        int start = url.indexOf("//") + 2;
        int end = url.charAt(start) == '[' ? url.indexOf(']') : start;
        while (end < url.length() && ":/?#".indexOf(url.charAt(end)) < 0) {
            end++;
        }
        return Optional.of(Hosts.withoutFinalDot(url.substring(start, end)));
    }

    @Override
    public String toString() {
        return url;
    }
}
