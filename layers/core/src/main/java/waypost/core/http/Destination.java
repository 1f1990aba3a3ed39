package waypost.core.http;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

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

    /** Whether the host is a single word, as in {@code https://hello}, which no public site has. */
    public boolean hasDotlessHost() {
        return host().filter(name -> !name.contains(".") && !name.startsWith("["))
                .isPresent();
    }

    /** Adds {@code name=value} pairs, as they are spelled, before any fragment. A name that the URL has stays as it is. */
    public Destination withParameters(List<String> pairs) {
        int end = url.indexOf('#') < 0 ? url.length() : url.indexOf('#');
        int question = url.indexOf('?');
        boolean hasQuery = question >= 0 && question < end;
        String query = hasQuery ? url.substring(question + 1, end) : "";
        Set<String> taken =
                Arrays.stream(query.split("&")).map(Destination::nameOf).collect(Collectors.toSet());
        String added = pairs.stream()
                .filter(pair -> !pair.isEmpty() && !taken.contains(nameOf(pair)))
                .collect(Collectors.joining("&"));
        if (added.isEmpty()) {
            return this;
        }
        String joint = !hasQuery ? "?" : query.isEmpty() || query.endsWith("&") ? "" : "&";
        return new Destination(url.substring(0, end) + joint + added + url.substring(end));
    }

    /** Whether the query has a pair's name, but only with other values. */
    public boolean contradicts(String pair) {
        String[] parts = url.split("#", 2)[0].split("\\?", 2);
        List<String> own = parts.length < 2 || pair.isEmpty()
                ? List.of()
                : Arrays.stream(parts[1].split("&"))
                        .filter(each -> nameOf(each).equals(nameOf(pair)))
                        .toList();
        return !own.isEmpty() && own.stream().map(Destination::decode).noneMatch(decode(pair)::equals);
    }

    private static String decode(String text) {
        return Percent.decode(text.replace('+', ' '));
    }

    private static String nameOf(String pair) {
        return decode(pair.split("=", 2)[0]);
    }

    @Override
    public String toString() {
        return url;
    }
}
