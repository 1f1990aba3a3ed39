package waypost.shortlink;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.campaign.Campaign;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.Hold;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Terms;
import waypost.stop.StopList;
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

    static CampaignView of(Campaign campaign, StopList stops, ShortUrls shortUrls, Instant now) {
        // A campaign is in the state of any one of its links to which nothing of its own has happened.
        Birth birth = new Birth("", campaign.createdAt(), null, null, null);
        Link typical = Link.born(
                new LinkKey(campaign.domain(), new Code("any")),
                campaign.brandId(),
                birth,
                Terms.personal(campaign.id(), Map.of()));
        Situation situation = new Situation(typical, campaign, false, stops);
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
