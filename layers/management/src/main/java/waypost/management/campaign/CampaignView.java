package waypost.management.campaign;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkState;
import waypost.core.link.StoppedBy;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Utm;
import waypost.core.routing.Variant;
import waypost.core.stop.Hold;
import waypost.management.api.Warning;
import waypost.management.url.ShortUrls;

/** A campaign as the API shows it. */
public record CampaignView(
        String id,
        String name,
        String destination,

        @JsonPropertyDescription(
                "The placeholders that the campaign's links store. Once it has links, its destinations and UTM values may use no others")
        List<String> placeholders,

        String domain,
        @Nullable String sender,
        @Nullable Instant sendAt,
        @Nullable Instant expiresAt,
        LinkState state,

        @JsonPropertyDescription(
                "Each deactivation that holds, whatever the state: the campaign's own, or the loss of its domain")
        List<StoppedBy> stoppedBy,

        @JsonPropertyDescription("Why the campaign is blocked or suspicious") @Nullable
        String reason,

        String brandId,
        Instant createdAt,
        long version,
        int redirectStatus,
        boolean forwardQuery,
        @Nullable Utm utm,
        List<Rule> rules,
        List<Variant> split,
        @Nullable String fallback,
        @Nullable String keyColumn,
        List<String> segments,
        @Nullable String folder,
        boolean archived,

        @JsonPropertyDescription("Of a reminder: the send that it follows") @Nullable
        String followsId,

        @JsonPropertyDescription(
                "What will not work as it seems to; after a change, also what keeps the links from redirecting")
        List<Warning> warnings,

        @JsonPropertyDescription(
                "As in the report of all time. Only a read of the campaign, or of the first 100 on a page, has these three")
        @Nullable
        Long recipients,

        @Nullable Long tapped,
        @Nullable Double clickRate) {

    public CampaignView withRates(@Nullable Long newRecipients, long newTapped, @Nullable Double newRate) {
        return new CampaignView(
                id,
                name,
                destination,
                placeholders,
                domain,
                sender,
                sendAt,
                expiresAt,
                state,
                stoppedBy,
                reason,
                brandId,
                createdAt,
                version,
                redirectStatus,
                forwardQuery,
                utm,
                rules,
                split,
                fallback,
                keyColumn,
                segments,
                folder,
                archived,
                followsId,
                warnings,
                newRecipients,
                newTapped,
                newRate);
    }

    static CampaignView of(
            Campaign campaign, LinkContext context, ShortUrls shortUrls, Instant now, List<Warning> warnings) {
        CampaignSettings settings = campaign.settings();
        Routing routing = settings.effectiveRouting();
        return new CampaignView(
                campaign.id(),
                settings.name(),
                settings.destination().url(),
                campaign.placeholders(),
                shortUrls.hostOf(campaign.domain()),
                campaign.sender(),
                settings.sendAt(),
                settings.expiresAt(),
                context.state(now),
                context.stoppedBy(),
                context.block().or(context::suspicion).map(Hold::reason).orElse(null),
                campaign.brandId(),
                campaign.createdAt(),
                campaign.version(),
                routing.redirectStatus(),
                routing.forwardQuery(),
                routing.utm(),
                routing.rules(),
                routing.split(),
                Objects.toString(routing.fallback(), null),
                settings.keyColumn(),
                settings.segments(),
                settings.folder(),
                settings.archived(),
                campaign.follows() == null ? null : campaign.follows().id(),
                warnings,
                null,
                null,
                null);
    }
}
