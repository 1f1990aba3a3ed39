package waypost.management.url;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.Comparator;
import java.util.List;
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
    public static final int MAX_LINKS_IN_MESSAGE = 10;

    private static final Pattern PASTED = Pattern.compile(
            "[\\s\\p{Z}<(\\[\"']*+(?:(?i:https?)://)?([^/\\s]++)(/[^?#\\s]*+)?(?:\\?([^#\\s]*+))?.*", Pattern.DOTALL);
    private static final Pattern IN_MESSAGE = Pattern.compile(
            "(?:(?i:https?)://|(?<![\\p{L}\\p{N}_-]))([\\p{L}\\p{N}_.-]{1,253}+)((?::[0-9]{1,5})?/[^\\s\\p{Z}<>\"]*+)");
    private static final int MAX_PASTED_LENGTH = 8192;

    /** A short link as someone pasted it. It has no path if nothing after the host could be a code. */
    public record Pasted(Domain domain, @Nullable TapPath path, String rawPath, String query) {
        /** Whether the host could be one of Waypost's, and is not just a word. */
        public boolean hasLikelyHost() {
            return domain.isShared() || domain.name().contains(".");
        }

        public List<TapPath> readings() {
            return TapPath.readings(domain, rawPath);
        }

        /** The key of its likeliest reading, which is enough for a generated code. */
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
        return originOf(hostOf(key.domain())) + (sender == null ? "" : "/" + sender) + "/"
                + key.code().inUrl();
    }

    /** What comes before the path in a short URL on a host. */
    public String originOf(String host) {
        return shared.getScheme() + "://" + host + (shared.getPort() < 0 ? "" : ":" + shared.getPort());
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
        return read(text).orElseThrow(() -> noLink(field));
    }

    public Problem noLink(String field) {
        return Problem.invalid(field, "give a whole short link, such as " + shared + "/Ab3dE7k");
    }

    /** What may be short links in a message, those on the shared domain first. "And/or" and "24/7" are none. */
    public List<Pasted> findAll(String text) {
        if (text.length() > MAX_PASTED_LENGTH) {
            return List.of();
        }
        return IN_MESSAGE
                .matcher(text)
                .results()
                // Dots may join the host to the word before it: "Tap here...go.example/sale".
                .flatMap(found -> read(found.group(1).replaceFirst("^(.*\\.)?\\.", "") + found.group(2)).stream())
                .filter(Pasted::hasLikelyHost)
                .distinct()
                .sorted(Comparator.comparing(pasted -> !pasted.domain().isShared()))
                .limit(MAX_LINKS_IN_MESSAGE)
                .toList();
    }

    /** The link that a text names: pasted, within a message, or by its code alone, which is taken to be on a domain. */
    public Optional<LinkKey> linkOrCode(String text, Domain ofBareCode) {
        return read(text)
                .filter(Pasted::hasLikelyHost)
                .flatMap(Pasted::key)
                .or(() -> findAll(text).stream()
                        .flatMap(pasted -> pasted.key().stream())
                        .findFirst())
                .or(() -> TapPath.parse("/" + text.strip().replaceFirst("^[/<(\\[\"']+", ""))
                        .map(path -> new LinkKey(ofBareCode, path.code())));
    }

    /** The link with which a text starts. */
    public Optional<Pasted> read(String text) {
        Matcher parts = PASTED.matcher(text);
        if (text.length() > MAX_PASTED_LENGTH || !parts.matches()) {
            return Optional.empty();
        }
        String path = Percent.decode(requireNonNullElse(parts.group(2), "/"));
        return HostNames.parseAlone(parts.group(1).replaceFirst(":[0-9]+$", ""))
                .map(hosts::domainOf)
                .map(domain -> new Pasted(
                        domain,
                        TapPath.parse(path)
                                .or(() ->
                                        TapPath.readings(domain, path).stream().findFirst())
                                .orElse(null),
                        path,
                        requireNonNullElse(parts.group(3), "")));
    }
}
