package waypost.housekeeping.snapshot;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkSettings;
import waypost.core.link.LinkState;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Stored;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkViews;

/** The lines of the snapshot tables. Their names are columns in {@code infra/athena/catalog.json}. */
final class SnapshotLines {
    private static final int FORMAT = 1;

    record BrandLine(
            @JsonProperty("fmt") int fmt,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("name") String name,
            @JsonProperty("time_zone") ZoneId timeZone,
            @JsonProperty("created_at") Instant createdAt)
            implements Stored {}

    record CampaignLine(
            @JsonProperty("fmt") int fmt,
            @JsonProperty("campaign_id") String campaignId,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("name") String name,
            @JsonProperty("destination") Template destination,
            @JsonProperty("domain") Domain domain,
            @JsonProperty("sender") @Nullable String sender,
            @JsonProperty("standing") LinkState standing,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("send_at") @Nullable Instant sendAt,
            @JsonProperty("expires_at") @Nullable Instant expiresAt)
            implements Stored {}

    record LinkLine(
            @JsonProperty("fmt") int fmt,
            @JsonProperty("link_id") String linkId,
            @JsonProperty("domain") Domain domain,
            @JsonProperty("code") Code code,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("campaign_id") @Nullable String campaignId,
            @JsonProperty("job_id") @Nullable String jobId,
            @JsonProperty("destination") @Nullable Destination destination,
            @JsonProperty("placeholder_values") Map<String, String> placeholderValues,
            @JsonProperty("title") @Nullable String title,
            @JsonProperty("tags") List<String> tags,
            @JsonProperty("standing") LinkState standing,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("expires_at") @Nullable Instant expiresAt)
            implements Stored {}

    private final Function<Link, LinkContext> contexts;
    private final CampaignViews campaignViews;

    SnapshotLines(LinkViews linkViews, CampaignViews campaignViews) {
        this.contexts = linkViews.contexts();
        this.campaignViews = campaignViews;
    }

    static BrandLine of(Brand brand) {
        return new BrandLine(FORMAT, brand.id(), brand.name(), brand.timeZone(), brand.createdAt());
    }

    CampaignLine of(Campaign campaign) {
        CampaignSettings settings = campaign.settings();
        return new CampaignLine(
                FORMAT,
                campaign.id(),
                campaign.brandId(),
                settings.name(),
                settings.destination(),
                campaign.domain(),
                campaign.sender(),
                standingOf(campaignViews.context(campaign)),
                campaign.createdAt(),
                settings.sendAt(),
                settings.expiresAt());
    }

    LinkLine of(Link link) {
        LinkSettings settings = link.settings();
        return new LinkLine(
                FORMAT,
                link.key().id(),
                link.key().domain(),
                link.key().code(),
                link.brandId(),
                settings.campaignId(),
                link.creation().jobId(),
                settings.destination(),
                settings.values(),
                settings.title(),
                settings.tags(),
                standingOf(lessCampaignsStanding(contexts.apply(link))),
                link.creation().at(),
                settings.expiresAt());
    }

    /** The state before any expiry time. The views judge those when they are read. */
    private static LinkState standingOf(LinkContext context) {
        return context.state(Instant.MIN);
    }

    /** The view adds the campaign's standing, so that stopping a campaign changes one line. */
    private static LinkContext lessCampaignsStanding(LinkContext whole) {
        Campaign campaign = whole.campaign();
        return campaign == null
                ? whole
                : new LinkContext(
                        whole.link(),
                        campaign.changed(campaign.settings(), Restrictions.NONE),
                        whole.retired(),
                        whole.stops());
    }
}
