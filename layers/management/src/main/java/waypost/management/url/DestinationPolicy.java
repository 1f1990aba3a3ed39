package waypost.management.url;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.stop.Hold;
import waypost.core.stop.StopListReader;
import waypost.core.storage.RecentReads;
import waypost.management.brand.Brand;

/** Decides where a brand may send people. Every destination passes here, before a code is issued or when an edit brings it. */
public final class DestinationPolicy {
    private static final Pattern PLACEHOLDER_IN_HOST =
            Pattern.compile("[^:]*\\{.*|[^/?#]*//[^/?#]*\\{.*", Pattern.DOTALL);

    private final ShortUrls shortUrls;
    private final RecentReads sites;
    private final StopListReader stops;
    private final Screening screening;
    private final boolean looksUpHosts;
    private final Kept kept;

    /**
     * What an edit may leave as it is, unchecked: a block deals with those, and the operator may have cleared one that a
     * feed still lists. Each passes only in the place that it has. A filled template never had its host checked for the
     * link, so it may not become one of the link's own destinations.
     */
    private record Kept(
            Set<String> own,
            @Nullable Destination filled,
            @Nullable Template template) {
        static final Kept NOTHING = new Kept(Set.of(), null, null);
    }

    public DestinationPolicy(ShortUrls shortUrls, RecentReads sites, StopListReader stops, Screening screening) {
        this(shortUrls, sites, stops, screening, true, Kept.NOTHING);
    }

    private DestinationPolicy(
            ShortUrls shortUrls,
            RecentReads sites,
            StopListReader stops,
            Screening screening,
            boolean looksUpHosts,
            Kept kept) {
        this.kept = kept;
        this.looksUpHosts = looksUpHosts;
        this.screening = screening;
        this.shortUrls = shortUrls;
        this.sites = sites;
        this.stops = stops;
    }

    /**
     * For a file's rows. It leaves out the two checks that cost a call for each host, which the caller makes for many
     * at once: whether the host is a branded domain, and Web Risk. A template still has every check.
     */
    public DestinationPolicy withoutHostLookups() {
        return new DestinationPolicy(shortUrls, sites, stops, screening, false, kept);
    }

    /** For an edit of a link that stores {@code own}. {@code filled} is where its campaign's template leads it, if it does. */
    public DestinationPolicy keeping(Stream<Destination> own, @Nullable Destination filled) {
        return with(new Kept(own.map(Destination::url).collect(Collectors.toSet()), filled, null));
    }

    /** For an edit of the campaign that has this template. */
    public DestinationPolicy keeping(Template template) {
        return with(new Kept(Set.of(), null, template));
    }

    private DestinationPolicy with(Kept passing) {
        return new DestinationPolicy(shortUrls, sites, stops, screening, looksUpHosts, passing);
    }

    public static String ownDomainAdvice(String host) {
        return host + " is one of Waypost's own domains, and a short link cannot lead to another";
    }

    public static String unsafeAdvice(Evidence evidence) {
        return evidence.reason() + ", as " + evidence.entry();
    }

    public Destination check(Brand brand, String field, String text) {
        return kept.own().contains(text)
                ? new Destination(text)
                : admit(brand, field, Urls.parse(field, text, brand.appSchemes()), looksUpHosts);
    }

    private Destination admit(Brand brand, String field, Destination destination, boolean withLookups) {
        destination.host().ifPresent(host -> checkHost(brand, field, host, withLookups));
        checkPage(field, destination);
        if (withLookups) {
            refuseIfListed(field, destination.host().flatMap(screening::onHost));
        }
        return destination;
    }

    public Template checkTemplate(Brand brand, String field, String text) {
        Template current = kept.template();
        if (current != null && current.url().equals(text)) {
            return current;
        }
        Urls.checkSize(field, text.strip());
        refusePlaceholderInHost(field, text);
        Destination parsed = Urls.parse(field, text, brand.appSchemes());
        // An escaped or full-width brace in a host becomes a plain one, so the parsed form is looked at too.
        refusePlaceholderInHost(field, parsed.url());
        Template template = new Template(admit(brand, field, parsed, true).url());
        String rest = template.fill(Map.of()).url();
        if (rest.contains("{") || rest.contains("}")) {
            throw Problem.invalid(
                    "invalid_destination",
                    field,
                    "write a placeholder as {customer_id}, in letters, digits, '_' and '-', and any other brace as %7B or %7D");
        }
        refuseIfListed(field, screening.onTemplate(template));
        return template;
    }

    /** Checks what a template that has passed {@link #checkTemplate} becomes with one recipient's values. */
    public Destination checkFilled(String field, Template template, Map<String, String> values) {
        Destination destination = template.fill(values);
        if (!destination.equals(kept.filled())) {
            Urls.checkSize(field, destination.url());
            checkPage(field, destination);
        }
        return destination;
    }

    private void checkPage(String field, Destination destination) {
        refuseIfListed(field, screening.inFeeds(destination));
        Optional<Hold> block = stops.current().onPage(destination);
        if (block.isPresent()) {
            throw Problem.invalid(
                    "page_blocked", field, "the page is blocked: " + block.get().reason());
        }
    }

    private static void refusePlaceholderInHost(String field, String url) {
        if (url.contains("//") && PLACEHOLDER_IN_HOST.matcher(url).matches()) {
            throw Problem.invalid(
                    "invalid_destination",
                    field,
                    "a placeholder cannot be part of the scheme or host; put it after the first '/' or '?'");
        }
    }

    private static void refuseIfListed(String field, Optional<Evidence> evidence) {
        if (evidence.isPresent()) {
            throw Problem.invalid("destination_unsafe", field, unsafeAdvice(evidence.get()));
        }
    }

    private void checkHost(Brand brand, String field, String host, boolean withLookups) {
        if (shortUrls.isSharedHost(host)
                || (withLookups
                        && sites.get(Site.storageKey(new Domain(host)), Site.class)
                                .isPresent())) {
            throw Problem.invalid("own_domain", field, ownDomainAdvice(host));
        }
        if (!brand.allowsHost(host)) {
            throw Problem.invalid(
                    "host_not_allowed", field, "the host " + host + " is not among the brand's destination hosts");
        }
        Optional<Hold> block = stops.current().onHost(host);
        if (block.isPresent()) {
            throw Problem.invalid(
                    "host_blocked",
                    field,
                    "the host " + host + " is blocked: " + block.get().reason());
        }
    }
}
