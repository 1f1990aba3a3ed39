package waypost.management.url;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.http.Destination;
import waypost.core.http.Hosts;
import waypost.core.http.Percent;

/**
 * A whole host or one page, spelled so that every way of writing it comes out the same: no scheme, port or fragment,
 * escapes undone, and dots and doubled slashes resolved. It is for matching only, never for redirecting.
 *
 * @param path empty for a whole host
 */
public record Listing(String host, String path, List<String> parameters) {
    private static final Pattern URL = Pattern.compile(
            "(?:(?i:https?)://)?(?:[^/\\\\?#]*@)?(\\[[^\\]]*]|[^/\\\\?#:]+)(?::[0-9]*)?([/\\\\][^?#]*)?(?:\\?([^#]*))?(?:#.*)?");
    private static final Pattern HOST = Pattern.compile("[a-z0-9_-]+(\\.[a-z0-9_-]+)*+|\\[[0-9a-f:]+]");
    private static final int MAX_DECODINGS = 10;

    public static Optional<Listing> ofHost(String text) {
        return HostNames.parse(text)
                .map(Hosts::withoutFinalDot)
                .filter(HOST.asMatchPredicate())
                .map(host -> new Listing(host, "", List.of()));
    }

    public static Optional<Listing> ofUrl(String text) {
        Matcher url = URL.matcher(text);
        if (text.length() > 2 * Destination.MAX_BYTES || !url.matches()) {
            return Optional.empty();
        }
        List<String> parameters = Arrays.stream(
                        requireNonNullElse(url.group(3), "").split("&"))
                .filter(pair -> !pair.isEmpty())
                .map(Listing::respell)
                .toList();
        return ofHost(url.group(1))
                .map(site -> new Listing(
                        site.host,
                        resolve(respell(asBrowsersResolve(requireNonNullElse(url.group(2), "/")))),
                        parameters));
    }

    /** Reads what {@link #text} wrote. */
    public static Listing ofText(String text) {
        int slash = text.indexOf('/');
        if (slash < 0) {
            return new Listing(text, "", List.of());
        }
        String[] page = text.substring(slash).split("\\?", 2);
        return new Listing(
                text.substring(0, slash), page[0], page.length == 1 ? List.of() : List.of(page[1].split("&")));
    }

    public boolean isHost() {
        return path.isEmpty();
    }

    public String text() {
        return host + path + (parameters.isEmpty() ? "" : "?" + String.join("&", parameters));
    }

    private static String respell(String text) {
        String decoded = text;
        for (int round = 0; round < MAX_DECODINGS && decoded.indexOf('%') >= 0; round++) {
            decoded = Percent.decode(decoded);
        }
        return Percent.encode(decoded, c -> c > ' ' && c < 0x7f && "%#?&".indexOf(c) < 0);
    }

    /** As a lenient server reads what arrives, with its escapes undone. */
    private static String resolve(String path) {
        return asBrowsersResolve(path.replaceAll("[/\\\\]+", "/")).replaceFirst("(?<=.)/$", "");
    }

    /** A browser goes first, and to it an empty segment counts and an escaped slash is no slash. */
    private static String asBrowsersResolve(String path) {
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.substring(1).split("[/\\\\]", -1)) {
            String dots = segment.replace("%2e", ".").replace("%2E", ".");
            if (dots.equals("..")) {
                segments.pollLast();
            } else if (!dots.equals(".")) {
                segments.add(segment);
            }
        }
        return "/" + String.join("/", segments);
    }
}
