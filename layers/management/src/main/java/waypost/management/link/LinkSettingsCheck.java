package waypost.management.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.link.EffectiveRouting;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkSettings;
import waypost.core.link.PasswordHash;
import waypost.core.routing.Routing;
import waypost.core.routing.RoutingPart;
import waypost.management.brand.Brand;
import waypost.management.url.DestinationPolicy;

/** Turns a request into settings, or names what is wrong with it. Creation and edits pass the same checks. */
public final class LinkSettingsCheck {
    private static final int MAX_TOTAL_BYTES = 64 * 1024;

    private final DestinationPolicy destinations;

    public LinkSettingsCheck(DestinationPolicy destinations) {
        this.destinations = destinations;
    }

    /** The check for an edit of a link, which passes the destinations that the link has already. */
    public LinkSettingsCheck forEditOf(LinkContext link) {
        return new LinkSettingsCheck(destinations.keeping(link.routing()));
    }

    /** {@code password} is the hash to keep if the request gives no new password. */
    public LinkSettings check(
            Brand brand, LinkRequest request, @Nullable Campaign campaign, @Nullable PasswordHash password) {
        BiFunction<String, String, Destination> further =
                (field, text) -> request.values().isEmpty()
                        ? destinations.check(brand, field, text)
                        : destinations.checkFillable(brand, field, text);
        Routing checked = new RoutingCheck(further).check(request);
        Destination destination = destination(brand, request, campaign);
        LinkSettings settings = request.checkOwnFields(password)
                .destination(destination)
                .app(new AppCheck(further).check(request.app()))
                .routing(checked.equals(Routing.PLAIN) ? null : checked)
                .chosenDefaults(campaign == null ? List.of() : chosenDefaults(request, checked, campaign))
                .build();
        if (Json.write(settings).getBytes(UTF_8).length > MAX_TOTAL_BYTES) {
            throw Problem.invalid(
                    "rules", "a link's rules, destinations and other fields are limited to 64 KB together");
        }
        if (campaign != null) {
            EffectiveRouting routing = new EffectiveRouting(settings, campaign.settings(), null);
            destinations.checkFilled("values", routing);
            if (!checked.split().isEmpty()) {
                RoutingCheck.checkSplit(routing.standalone());
            }
        }
        return settings;
    }

    /** A default is not stored, so asking for one against the campaign's choice has to be noted. */
    private static List<RoutingPart> chosenDefaults(LinkRequest request, Routing checked, Campaign campaign) {
        return Stream.of(RoutingPart.REDIRECT_STATUS, RoutingPart.FORWARD_QUERY)
                .filter(part -> part == RoutingPart.REDIRECT_STATUS
                        ? request.redirectStatus() != null
                        : request.forwardQuery() != null)
                .filter(part -> !part.isSetIn(checked)
                        && part.isSetIn(campaign.settings().effectiveRouting()))
                .toList();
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

        return null;
    }
}
