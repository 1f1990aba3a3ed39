package waypost.cli.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;

/** A link, given by its code or as a whole short link. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class LinkName {
    public static final String HELP = "A code, or a whole short link.";
    public static final String DOMAIN_HELP = "The domain of a code that is not on the shared one.";

    private static final Pattern SHORT_URL =
            Pattern.compile("(?i)(?:https?://)?([^/?#]+)/(?:[^/?#]+/)?([^/?#]+)/?(?:[?#].*)?");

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
        if (!url.matches()) {
            return api.call(method, "/v1/links/{}" + route, link.strip()).query("domain", domain);
        } else if (domain != null) {
            throw Failure.invalid("A whole short link names its own domain. Leave out --domain.");
        }
        return api.call(method, "/v1/links/{}" + route, url.group(2)).query("domain", url.group(1));
    }

    public String code() {
        Matcher url = SHORT_URL.matcher(link.strip());
        return url.matches() ? url.group(2) : link.strip();
    }

    @Override
    public String toString() {
        return link;
    }
}
