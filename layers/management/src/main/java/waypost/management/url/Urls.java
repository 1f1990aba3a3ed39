package waypost.management.url;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.core.http.Destination;
import waypost.core.http.Percent;
import waypost.core.http.Problem;

/**
 * Reads a URL and keeps it byte for byte, except that it is trimmed, its scheme and host are spelled as a browser
 * spells them, and spaces and non-ASCII text are percent-encoded. Where programs disagree on a URL's host, it is refused.
 */
public final class Urls {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(.*)", Pattern.DOTALL);
    private static final Pattern WEB = Pattern.compile("//([^/?#]*)(.*)", Pattern.DOTALL);
    private static final Pattern AUTHORITY = Pattern.compile("(\\[.*]|[^:]*)(?::0*([0-9]{0,5}))?", Pattern.DOTALL);
    private static final Pattern PORT_FIRST = Pattern.compile("[0-9]{1,5}([/?#].*)?", Pattern.DOTALL);
    private static final int MAX_PORT = 65_535;

    /** These run code, open local content, or carry a web address that would escape the host checks. */
    public static final Set<String> UNSAFE_SCHEMES = Set.of(
            "javascript",
            "vbscript",
            "data",
            "blob",
            "file",
            "filesystem",
            "about",
            "view-source",
            "jar",
            "intent",
            "http",
            "https",
            "ftp",
            "ws",
            "wss");

    private Urls() {}

    /** {@code appSchemes} are the schemes that are allowed besides http and https. */
    public static Destination parse(String field, String text, Collection<String> appSchemes) {
        String url = trim(text);
        checkSize(field, url);
        if (url.isEmpty()) {
            throw refusal(field, "give a URL, such as https://shop.example/sale");
        }
        if (url.chars().anyMatch(c -> c < ' ' || c == 0x7f)) {
            throw refusal(field, "a URL cannot contain a line break, a tab or another control character");
        }
        Matcher parts = SCHEME.matcher(url);
        String scheme = parts.matches() ? parts.group(1).toLowerCase(Locale.ROOT) : "";
        String checked;
        if (scheme.equals("https") || scheme.equals("http")) {
            checked = scheme + "://" + web(field, parts.group(2));
        } else if (appSchemes.contains(scheme)) {
            checked = scheme + ":" + encode(parts.group(2));
        } else if (scheme.isEmpty() || PORT_FIRST.matcher(parts.group(2)).matches()) {
            throw refusal(field, "the URL has no scheme; start it with https://");
        } else {
            throw Problem.invalid(
                    "scheme_not_allowed",
                    field,
                    "the scheme '" + scheme + ":' is not allowed"
                            + (UNSAFE_SCHEMES.contains(scheme)
                                    ? ", and nobody can allow it; use https://"
                                    : "; use https://, or ask the platform's operator to have it registered in the brand's appSchemes"));
        }
        checkSize(field, checked);
        return new Destination(checked);
    }

    static void checkSize(String field, String url) {
        if (url.length() > Destination.MAX_BYTES) {
            throw Problem.invalid(
                    "destination_too_long",
                    field,
                    "the limit is " + Destination.MAX_BYTES + " bytes, once spaces and non-ASCII text are encoded");
        }
    }

    private static String web(String field, String afterScheme) {
        Matcher web = WEB.matcher(afterScheme);
        if (!web.matches() || web.group(1).isEmpty()) {
            throw refusal(
                    field, "put exactly two slashes and then a host after the scheme, as in https://shop.example");
        }
        String authority = web.group(1);
        if (authority.contains("\\")) {
            throw refusal(field, "a backslash beside the host is read differently by different browsers; use '/'");
        }
        if (authority.contains("@")) {
            throw refusal(field, "credentials before '@' are not allowed, since they disguise the host");
        }
        Matcher parts = AUTHORITY.matcher(authority);
        if (!parts.matches() || Integer.parseInt("0" + requireNonNullElse(parts.group(2), "")) > MAX_PORT) {
            throw refusal(field, "the port must be a number up to " + MAX_PORT);
        }
        String host = HostNames.parse(parts.group(1))
                .filter(name -> !name.equals("."))
                .orElseThrow(() -> refusal(field, "the host is not a valid name or address"));
        return host + authority.substring(parts.end(1)) + encode(web.group(2));
    }

    private static String encode(String text) {
        return Percent.encode(text, c -> c > ' ' && c < 0x7f);
    }

    /** Also trims what is pasted unseen from documents: no-break and zero-width spaces, and a byte order mark. */
    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (end > start && isBlank(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff;
    }

    private static Problem refusal(String field, String advice) {
        return Problem.invalid("invalid_destination", field, advice);
    }
}
