package waypost.management.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Destination;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.link.LinkSettings;
import waypost.core.link.PasswordHash;
import waypost.core.link.Routing;
import waypost.management.api.Checks;
import waypost.management.brand.Brand;
import waypost.management.url.DestinationPolicy;

/** Turns a request into terms, or names what is wrong with it. Creation and edits pass the same checks. */
public final class LinkSettingsCheck {
    public static final int MAX_TITLE_LENGTH = 500;
    public static final int MAX_TAGS = 20;
    public static final int MAX_TAG_LENGTH = 64;

    private static final long MAX_CLICKS = 1_000_000_000;
    private static final int MAX_TOTAL_BYTES = 64 * 1024;
    private static final Pattern SENDER = Pattern.compile("[A-Za-z0-9][A-Za-z0-9-]{1,10}");

    private final DestinationPolicy destinations;
    private final RoutingCheck routing;

    public LinkSettingsCheck(DestinationPolicy destinations) {
        this.destinations = destinations;
        this.routing = new RoutingCheck(destinations);
    }

    public static @Nullable String sender(@Nullable String sender) {
        if (sender != null && (!SENDER.matcher(sender).matches() || WordFilter.isReserved(sender))) {
            throw Problem.invalid("sender", "use 2 to 11 letters, digits or '-', and no reserved name");
        }
        return sender;
    }

    /** {@code password} is the hash to keep if the request gives no new password. */
    public LinkSettings check(
            Brand brand, LinkRequest request, @Nullable Campaign campaign, @Nullable PasswordHash password) {
        Routing checked = routing.check(brand, request);
        LinkSettings settings = new LinkSettings(
                destination(brand, request, campaign),
                request.campaignId(),
                request.values(),
                sender(request.sender()),
                request.expiresAt(),
                Checks.optionalText("title", request.title(), MAX_TITLE_LENGTH),
                Checks.each("tags", request.tags(), MAX_TAGS, (field, tag) -> Checks.text(field, tag, MAX_TAG_LENGTH))
                        .stream()
                        .distinct()
                        .toList(),
                checked.equals(Routing.PLAIN) ? null : checked,
                request.password() == null ? password : hash(request.password()),
                request.maxClicks() == null ? null : Checks.range("maxClicks", request.maxClicks(), 1, MAX_CLICKS));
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

    private static PasswordHash hash(String password) {
        if (password.isEmpty() || password.length() > PasswordHash.MAX_PASSWORD_LENGTH) {
            throw Problem.invalid("password", "use 1 to " + PasswordHash.MAX_PASSWORD_LENGTH + " characters");
        }
        return PasswordHash.of(password);
    }
}
