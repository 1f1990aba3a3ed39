package waypost.management.campaign;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.http.Destination;
import waypost.core.link.LinkContext;
import waypost.management.api.Warning;
import waypost.management.link.LinkWarnings;
import waypost.management.link.StateWarnings;

/** Says where a campaign's settings will not do what they seem to. */
final class CampaignWarnings {
    private CampaignWarnings() {}

    static List<Warning> ofSettings(CampaignSettings settings) {
        List<Warning> warnings = new ArrayList<>();
        Destination destination = new Destination(settings.destination().url());
        if (destination.hasDotlessHost()) {
            warnings.add(LinkWarnings.dotlessHost(destination));
        }
        if (settings.sendAt() != null
                && settings.expiresAt() != null
                && !settings.sendAt().isBefore(settings.expiresAt())) {
            warnings.add(new Warning(
                    "expires_before_send",
                    "The campaign expires before it is sent, so its links will not work on arrival."));
        }
        return warnings;
    }

    /** An expiry that this change brought has a code of its own, so that a client can ask first. */
    static List<Warning> ofChange(Campaign before, Campaign after, LinkContext context, Instant now) {
        boolean newExpiry =
                !Objects.equals(before.settings().expiresAt(), after.settings().expiresAt());
        Stream<Warning> state = StateWarnings.ofCampaign(context, now).stream()
                .map(warning -> newExpiry && warning.code().equals("expired")
                        ? new Warning(
                                "expiry_passed", "The expiry is in the past, so the campaign's links end at once.")
                        : warning);
        return Stream.concat(state, ofSettings(after.settings()).stream()).toList();
    }
}
