package waypost.cli.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.core.http.Percent;

/** A link, given by its code or as a whole short link. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class LinkName {
    public static final String HELP = "A code, or a whole short link.";
    public static final String DOMAIN_HELP = "The domain of a code that is not on the shared one.";

    private static final Pattern SHORT_URL =
            Pattern.compile("(?i)(?:https?://)?([^/?#]+)/([^/?#][^?#]*?)/?(?:[?#].*)?");
    private static final Pattern WITH_HOST = Pattern.compile("(?i)[^/]*(?::|\\.\\p{L}{2,}/|localhost/)");

    @Parameters(index = "0", paramLabel = "LINK", description = HELP)
    private String link;

    @Option(names = "--domain", paramLabel = "HOST", description = DOMAIN_HELP)
    private @Nullable String domain;

    /** A call to one of the link's routes, such as {@code /history}. */
    public ApiCall call(Api api, String method, String route) {
        return call(api, method, route, link, domain);
    }

    public static ApiCall call(Api api, String method, String route, String link, @Nullable String domain) {
        Matcher url = SHORT_URL.matcher(link.strip());
        if (!url.matches()
                || (domain != null && !WITH_HOST.matcher(link.strip()).lookingAt())) {
            return byCode(api, method, route, link.strip(), domain);
        } else if (domain != null) {
            throw Failure.invalid("A whole short link names its own domain. Leave out --domain.");
        }
        String host = url.group(1);
        String path = url.group(2);
        String[] parts = path.split("/", -1);
        // What stands before a slash is a sender header, unless an import made it part of a code.
        boolean hasSender = parts.length == 2 && !exists(byCode(api, "GET", "", path, host));
        return byCode(api, method, route, hasSender ? parts[1] : path, host);
    }

    private static ApiCall byCode(Api api, String method, String route, String code, @Nullable String domain) {
        if (domain == null && code.contains("/")) {
            throw Failure.invalid("'" + code + "' is not a code. Give a whole short link, or add --domain.");
        }
        // The gateway decodes a path before routing, so a slash is escaped twice.
        return api.call(method, "/v1/links/{}" + route, Percent.decode(code).replace("/", "%2F"))
                .query("domain", domain);
    }

    private static boolean exists(ApiCall read) {
        try {
            var _ = read.send();
            return true;
        } catch (Failure refused) {
            if (refused.exit() == Exit.NOT_FOUND) {
                return false;
            }
            throw refused;
        }
    }

    /** Fit to name a file. */
    public String code() {
        Matcher url = SHORT_URL.matcher(link.strip());
        String path = domain == null && url.matches() ? url.group(2) : link.strip();
        return domain == null ? path.substring(path.lastIndexOf('/') + 1) : path.replace('/', '-');
    }

    @Override
    public String toString() {
        return link;
    }
}
