package waypost.shortlink;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.campaign.Campaign;
import waypost.link.Hold;
import waypost.tap.LinkState;
import waypost.tap.Situation;

/** A campaign as the API shows it. */
public record CampaignView(
        String id,
        String name,
        String destination,

        @JsonPropertyDescription("The placeholders that the campaign's links store, and that a template may use")
        List<String> placeholders,

        String domain,
        @Nullable String sender,
        @Nullable Instant sendAt,
        @Nullable Instant expiresAt,
        LinkState state,

        @JsonPropertyDescription("Why the campaign is blocked or suspicious") @Nullable
        String reason,

        String brandId,
        Instant createdAt,
        long version) {

    static CampaignView of(Campaign campaign, Situation situation, ShortUrls shortUrls, Instant now) {
        Campaign.Plan plan = campaign.plan();
        return new CampaignView(
                campaign.id(),
                plan.name(),
                plan.destination().url(),
                campaign.placeholders(),
                shortUrls.hostOf(campaign.domain()),
                campaign.sender(),
                plan.sendAt(),
                plan.expiresAt(),
                situation.state(now),
                situation.block().or(situation::suspicion).map(Hold::reason).orElse(null),
                campaign.brandId(),
                campaign.createdAt(),
                campaign.version());
    }
}
