package waypost.core.http;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A URL that has passed the destination checks: printable ASCII, with its scheme and host spelled as a browser would
 * spell them. Users' text becomes one only through those checks.
 */
public record Destination(@JsonValue String url) {
    public static final int MAX_BYTES = 8192;

    // The viewer-response function has the same two patterns.
    private static final Pattern WITHOUT_QUERY = Pattern.compile("(tel|sms|mailto):|[^:]*:([^/?#][^?#]*)?(#|$)");
    private static final Pattern PLAY_LISTING =
            Pattern.compile("(https?://play\\.google\\.com/store/apps/|market://)details\\?");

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

    public String scheme() {
        return url.substring(0, url.indexOf(':'));
    }

    /** Whether parameters may be added. They would become part of a phone number or a message. */
    public boolean takesParameters() {
        return !WITHOUT_QUERY.matcher(url).lookingAt();
    }

    /** Whether this is an app's page in Google Play, which hands the app only the parameter {@code referrer}. */
    public boolean isPlayListing() {
        return PLAY_LISTING.matcher(url).lookingAt();
    }

    /** Adds {@code name=value} pairs, as they are spelled, before any fragment. A name that the URL has stays as it is. */
    public Destination withParameters(List<String> pairs) {
        Set<String> taken = parameters().map(Destination::nameOf).collect(Collectors.toSet());
        String added = pairs.stream()
                .filter(pair -> !pair.isEmpty() && !taken.contains(nameOf(pair)))
                .collect(Collectors.joining("&"));
        if (added.isEmpty() || !takesParameters()) {
            return this;
        }
        String base = url.split("#", 2)[0];
        String joint = !base.contains("?") ? "?" : query().isEmpty() || base.endsWith("&") ? "" : "&";
        return new Destination(base + joint + added + url.substring(base.length()));
    }

    public boolean hasParameterOf(String pair) {
        return parameters().map(Destination::nameOf).anyMatch(nameOf(pair)::equals);
    }

    /** The URL's own pair of the same name, or else the one given. */
    public String ownOr(String pair) {
        return parameters()
                .filter(each -> nameOf(each).equals(nameOf(pair)))
                .findFirst()
                .orElse(pair);
    }

    /** Whether the query has a pair's name, but only with other values. */
    public boolean contradicts(String pair) {
        List<String> own = parameters()
                .filter(each -> !pair.isEmpty() && nameOf(each).equals(nameOf(pair)))
                .toList();
        return !own.isEmpty() && own.stream().map(Destination::decode).noneMatch(decode(pair)::equals);
    }

    /** The query's pairs, and those inside a Play listing's {@code referrer}. */
    private Stream<String> parameters() {
        boolean play = isPlayListing();
        return Stream.of(query().split("&"))
                .flatMap(pair -> play && pair.startsWith("referrer=")
                        ? Stream.concat(
                                Stream.of(pair),
                                Stream.of(Percent.decode(pair.split("=", 2)[1]).split("&")))
                        : Stream.of(pair));
    }

    private String query() {
        String[] parts = url.split("#", 2)[0].split("\\?", 2);
        return parts.length < 2 ? "" : parts[1];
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
