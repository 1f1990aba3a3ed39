package waypost.management.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkSettings;
import waypost.core.link.PasswordHash;
import waypost.core.routing.Routing;
import waypost.management.brand.Brand;
import waypost.management.url.DestinationPolicy;

/** Turns a request into settings, or names what is wrong with it. Creation and edits pass the same checks. */
public final class LinkSettingsCheck {
    private static final int MAX_TOTAL_BYTES = 64 * 1024;

    private final DestinationPolicy destinations;
    private final RoutingCheck routing;

    public LinkSettingsCheck(DestinationPolicy destinations) {
        this.destinations = destinations;
        this.routing = new RoutingCheck(destinations);
    }

    /** The check for an edit of a link, which passes the destinations that the link has already. */
    public LinkSettingsCheck forEditOf(LinkContext link) {
        LinkSettings stored = link.link().settings();
        return new LinkSettingsCheck(
                destinations.keeping(stored.destinations(), stored.destination() == null ? link.destination() : null));
    }

    /** {@code password} is the hash to keep if the request gives no new password. */
    public LinkSettings check(
            Brand brand, LinkRequest request, @Nullable Campaign campaign, @Nullable PasswordHash password) {
        Routing checked = routing.check(brand, request);
        Destination destination = destination(brand, request, campaign);
        LinkSettings settings = request.checkOwnFields(password)
                .destination(destination)
                .routing(checked.equals(Routing.PLAIN) ? null : checked)
                .build();
        if (Json.write(settings).getBytes(UTF_8).length > MAX_TOTAL_BYTES) {
            throw Problem.invalid(
                    "rules", "a link's rules, destinations and other fields are limited to 64 KB together");
        }
        return settings;
    }

    private @Nullable Destination destination(Brand brand, LinkRequest request, @Nullable Campaign campaign) {
        if (campaign == null && !request.values().isEmpty()) {
            throw Problem.invalid("values", "these fill a campaign's template, so give a campaignId too");
        }
        if (request.destination() != null) {
            return destinations.check(brand, "destination", request.destination());
        }
        if (campaign == null) {
            throw Problem.invalid("destination", "this is required");
        }
        if (!request.values().keySet().equals(Set.copyOf(campaign.placeholders()))) {
            throw Problem.invalid(
                    "values",
                    "give a destination, or a value for each of the campaign's placeholders and no other: "
                            + campaign.placeholders());
        }
        destinations.checkFilled("values", campaign.settings().destination(), request.values());
        return null;
    }
}
