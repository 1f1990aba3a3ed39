package waypost.management.url;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Placeholders;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.link.EffectiveRouting;
import waypost.core.link.LinkSettings;
import waypost.core.routing.Utm;
import waypost.core.stop.Hold;
import waypost.core.stop.StopListReader;
import waypost.core.storage.RecentReads;
import waypost.management.brand.Brand;

/** Decides where a brand may send people. Every destination passes here, before a code is issued or when an edit brings it. */
public final class DestinationPolicy {
    private static final int MAX_BYTES_PER_ENCODED_CHAR = 9;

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
    private record Kept(Set<String> own, Set<Destination> filled, Set<Template> templates) {
        static final Kept NOTHING = new Kept(Set.of(), Set.of(), Set.of());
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

    /** For an edit of a link that has this routing. */
    public DestinationPolicy keeping(EffectiveRouting link) {
        LinkSettings stored = link.link();
        Set<String> own = Stream.concat(Stream.ofNullable(stored.destination()), stored.furtherDestinations())
                .map(Destination::url)
                .collect(Collectors.toSet());
        return with(new Kept(own, link.filledDestinations().collect(Collectors.toSet()), Set.of()));
    }

    /** For an edit of the campaign that has these settings. */
    public DestinationPolicy keeping(CampaignSettings campaign) {
        return with(new Kept(Set.of(), Set.of(), campaign.templates().collect(Collectors.toSet())));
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

    /** For the rules, split and fallback of a link that has values to fill in. */
    public Destination checkFillable(Brand brand, String field, String text) {
        Destination destination = check(brand, field, text);
        if (!kept.own().contains(text)) {
            refusePlaceholderInHost(field, destination.url());
        }
        return destination;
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
        if (kept.templates().contains(new Template(text))) {
            return new Template(text);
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

    /** Checks every place that a link's values lead it to, through its campaign's routing or its own. */
    public void checkFilled(String field, EffectiveRouting link) {
        link.filledDestinations().forEach(destination -> checkFilled(field, destination));
        Utm utm = link.utm();
        if (utm != null && utm.encodedLength() > Utm.MAX_BYTES) {
            throw Problem.invalid(
                    field,
                    "the UTM fields are limited to " + Utm.MAX_BYTES + " bytes together, once filled in and encoded");
        }
    }

    /**
     * The length up to which no values can make {@link #checkFilled} refuse a link that has no routing of its own. It is
     * negative if a list has pages that one of the campaign's templates may lead to.
     */
    public int harmlessValueLength(CampaignSettings campaign) {
        int length = Integer.MAX_VALUE;
        for (Template template : campaign.templates().toList()) {
            if (screening.lists().stream().anyMatch(list -> list.mayCover(template))
                    || stops.current().hasPagesOnHostOf(new Destination(template.url()))) {
                return -1;
            }
            length = Math.min(
                    length,
                    fitting(
                            template.url(),
                            Destination.MAX_BYTES - template.url().length()));
        }
        Utm utm = campaign.effectiveRouting().utm();
        return utm == null
                ? length
                : Math.min(
                        length,
                        fitting(utm.values().collect(Collectors.joining()), Utm.MAX_BYTES - utm.encodedLength()));
    }

    private static int fitting(String text, int roomBytes) {
        int places = (int) text.chars().filter(c -> c == '{').count();
        return places == 0 ? Integer.MAX_VALUE : roomBytes / (places * MAX_BYTES_PER_ENCODED_CHAR);
    }

    private void checkFilled(String field, Destination destination) {
        if (!kept.filled().contains(destination)) {
            Urls.checkSize(field, destination.url());
            checkPage(field, destination);
        }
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
        if (Placeholders.areInHost(url)) {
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
