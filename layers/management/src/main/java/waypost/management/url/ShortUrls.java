package waypost.management.url;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.domain.SharedHosts;
import waypost.core.http.Percent;
import waypost.core.http.Problem;
import waypost.core.link.LinkKey;
import waypost.core.link.TapPath;

/** Spells short links and domains for users, and reads what they give back. */
public final class ShortUrls {
    private static final Pattern PASTED = Pattern.compile(
            "[\\s\\p{Z}<(\\[\"']*+(?:(?i:https?)://)?([^/\\s]++)(/[^?#\\s]*+)?(?:\\?([^#\\s]*+))?.*", Pattern.DOTALL);
    private static final int MAX_PASTED_LENGTH = 8192;

    /** A short link as someone pasted it. It has no path if nothing after the host could be a code. */
    public record Pasted(Domain domain, @Nullable TapPath path, String rawPath, String query) {
        public Optional<LinkKey> key() {
            return Optional.ofNullable(path).map(tap -> new LinkKey(domain, tap.code()));
        }
    }

    private final URI shared;
    private final SharedHosts hosts;

    public ShortUrls(URI sharedUrl, SharedHosts sharedHosts) {
        shared = sharedUrl;
        // A pattern such as *.cloudfront.net is right for taps, but most such hosts belong to others.
        hosts = new SharedHosts(Stream.concat(Stream.of(shared.getHost()), sharedHosts.patterns().stream())
                .filter(host -> !host.startsWith("*"))
                .toList());
    }

    public String hostOf(Domain domain) {
        return domain.isShared() ? shared.getHost() : domain.name();
    }

    public String of(LinkKey key, @Nullable String sender) {
        return shared.getScheme() + "://" + hostOf(key.domain()) + (shared.getPort() < 0 ? "" : ":" + shared.getPort())
                + (sender == null ? "" : "/" + sender) + "/" + key.code().text();
    }

    public boolean isSharedHost(String host) {
        return hosts.domainOf(host).isShared();
    }

    /** The domain that a user names, in any spelling. None is the shared one. */
    public Domain domain(String field, @Nullable String name) {
        return name == null
                ? Domain.SHARED
                : hosts.domainOf(HostNames.require(field, name.replaceFirst(":[0-9]+$", "")));
    }

    /** Forgives a missing scheme, and the brackets, quotes and full stops that come along from a message. */
    public Pasted parse(String field, String text) {
        Matcher parts = PASTED.matcher(text);
        if (text.length() > MAX_PASTED_LENGTH
                || !parts.matches()
                || HostNames.parse(parts.group(1).replaceFirst(":[0-9]+$", "")).isEmpty()) {
            throw Problem.invalid(field, "give a whole short link, such as " + shared + "/Ab3dE7k");
        }
        String path = Percent.decode(requireNonNullElse(parts.group(2), "/"));
        return new Pasted(
                domain(field, parts.group(1)),
                TapPath.parse(path).orElse(null),
                path,
                requireNonNullElse(parts.group(3), ""));
    }
}
