package waypost.management.url;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.domain.Site;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.stop.Hold;
import waypost.core.stop.StopListReader;
import waypost.core.storage.RecentReads;
import waypost.management.brand.Brand;

/** Decides where a brand may send people. Every destination passes here, before a code is issued and at each edit. */
public final class DestinationPolicy {
    private static final Pattern PLACEHOLDER_IN_HOST =
            Pattern.compile("[^:]*\\{.*|[^/?#]*//[^/?#]*\\{.*", Pattern.DOTALL);

    private final ShortUrls shortUrls;
    private final RecentReads sites;
    private final StopListReader stops;
    private final Screening screening;

    public DestinationPolicy(ShortUrls shortUrls, RecentReads sites, StopListReader stops, Screening screening) {
        this.screening = screening;
        this.shortUrls = shortUrls;
        this.sites = sites;
        this.stops = stops;
    }

    /** The same checks for a whole file, reading what is known of each host once rather than every second. */
    public DestinationPolicy forLongRun() {
        return new DestinationPolicy(shortUrls, sites.lasting(Duration.ofMinutes(15)), stops, screening);
    }

    public Destination check(Brand brand, String field, String text) {
        return admit(brand, field, Urls.parse(field, text, brand.appSchemes()));
    }

    private Destination admit(Brand brand, String field, Destination destination) {
        destination.host().ifPresent(host -> checkHost(brand, field, host));
        refuseIfListed(field, screening.onDestination(destination));
        return destination;
    }

    public Template checkTemplate(Brand brand, String field, String text) {
        Urls.checkSize(field, text.strip());
        refusePlaceholderInHost(field, text);
        Destination parsed = Urls.parse(field, text, brand.appSchemes());
        // An escaped or full-width brace in a host becomes a plain one, so the parsed form is looked at too.
        refusePlaceholderInHost(field, parsed.url());
        Template template = new Template(admit(brand, field, parsed).url());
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
        Urls.checkSize(field, destination.url());
        refuseIfListed(field, screening.inFeeds(destination));
        return destination;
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
            throw Problem.invalid(
                    "destination_unsafe",
                    field,
                    evidence.get().reason() + ", as " + evidence.get().entry());
        }
    }

    private void checkHost(Brand brand, String field, String host) {
        if (shortUrls.isSharedHost(host)
                || sites.get(Site.storageKey(new Domain(host)), Site.class).isPresent()) {
            throw Problem.invalid(
                    "own_domain",
                    field,
                    host + " is one of Waypost's own domains, and a short link cannot lead to another");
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
