package waypost.management.campaign;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Shares;
import waypost.core.http.Destination;
import waypost.core.link.LinkContext;
import waypost.core.routing.Variant;
import waypost.management.api.Warning;
import waypost.management.link.RoutingWarnings;
import waypost.management.link.StateWarnings;

/** Says where a campaign's settings will not do what they seem to. */
public final class CampaignWarnings {
    private CampaignWarnings() {}

    /** Those that hold for as long as the settings do. What has not been edited is its own {@code before}. */
    static List<Warning> ofSettings(Campaign before, Campaign campaign, Instant now) {
        CampaignSettings settings = campaign.settings();
        List<Warning> warnings = new ArrayList<>(onArrival(settings));
        List<String> removed = removedVariants(campaign);
        // During a test the destination waits for its end, which misleads only whoever repoints it. Those whose variant
        // is gone do go there.
        boolean destinationMatters = removed.isEmpty()
                && (settings.effectiveRouting().split().isEmpty()
                        || !settings.destination().equals(before.settings().destination()));
        RoutingWarnings.of("campaign", routed(before.settings()), routed(settings), now).stream()
                .filter(warning -> destinationMatters || !warning.code().equals("destination_unused"))
                .forEach(warnings::add);
        if (!removed.isEmpty()) {
            warnings.add(variantsRemoved(removed));
        }
        if (settings.effectiveRouting().fallback() != null && settings.expiresAt() == null) {
            warnings.add(
                    new Warning(
                            "fallback_unused",
                            "The campaign never expires, so its fallback is used only by links that have an expiry or a cap of their own."));
        }
        return warnings;
    }

    /** What keeps the links from working when they are sent. */
    static List<Warning> onArrival(CampaignSettings settings) {
        List<Warning> warnings = new ArrayList<>(
                RoutingWarnings.dotlessHosts(settings.templates().map(each -> new Destination(each.url()))));
        if (settings.sendAt() != null
                && settings.expiresAt() != null
                && !settings.sendAt().isBefore(settings.expiresAt())) {
            warnings.add(new Warning(
                    "expires_before_send",
                    "The campaign expires before it is sent, so its links will "
                            + (settings.effectiveRouting().fallback() == null
                                    ? "not work on arrival."
                                    : "lead only to the fallback.")));
        }
        return warnings;
    }

    /** The variants of the first split that a later one lacks. */
    public static List<String> removedVariants(Campaign campaign) {
        List<String> names = campaign.settings().effectiveRouting().split().stream()
                .map(Variant::name)
                .toList();
        return names.isEmpty() || campaign.firstSplit() == null
                ? List.of()
                : campaign.firstSplit().variants().stream()
                        .map(Shares.Share::name)
                        .filter(name -> !names.contains(name))
                        .toList();
    }

    public static Warning variantsRemoved(List<String> names) {
        return new Warning(
                "variant_removed",
                "Recipients keep their variants, so those of " + String.join(", ", names)
                        + ", which the campaign no longer has, go to its destination. Their results stay in the report.");
    }

    /** An expiry that this change brought has a code of its own, so that a client can ask first. */
    static List<Warning> ofChange(Campaign before, Campaign after, LinkContext context, Instant now) {
        boolean newExpiry =
                !Objects.equals(before.settings().expiresAt(), after.settings().expiresAt());
        Stream<Warning> state = StateWarnings.ofCampaign(context, now).stream()
                .map(warning -> newExpiry && warning.code().equals("expired")
                        ? new Warning(
                                "expiry_passed",
                                (Objects.equals(
                                                        before.settings().sendAt(),
                                                        after.settings().sendAt())
                                                ? "The expiry is"
                                                : "With the new send time, the expiry is")
                                        + " in the past, so the campaign's links end at once.")
                        : warning);
        return Stream.concat(state, ofSettings(before, after, now).stream()).toList();
    }

    private static RoutingWarnings.Routed routed(CampaignSettings settings) {
        return new RoutingWarnings.Routed(
                new Destination(settings.destination().url()),
                settings.effectiveRouting(),
                Optional.ofNullable(settings.expiresAt()));
    }
}
