package waypost.housekeeping.snapshot;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Shares;
import waypost.core.campaign.Template;
import waypost.core.domain.Domain;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.link.LinkState;
import waypost.core.routing.Utm;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Stored;
import waypost.management.brand.Brand;
import waypost.management.campaign.CampaignViews;
import waypost.management.link.LinkRow;
import waypost.management.link.LinkViews;
import waypost.management.url.ShortUrls;

/** The lines of the snapshot tables. Their names are columns in {@code infra/athena/catalog.json}. */
final class SnapshotLines {
    private static final int FORMAT = 1;

    record BrandLine(
            @JsonProperty("fmt") int format,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("name") String name,
            @JsonProperty("time_zone") ZoneId timeZone,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("shared_host") String sharedHost,
            @JsonProperty("origin_template") String originTemplate)
            implements Stored {}

    record CampaignLine(
            @JsonProperty("fmt") int format,
            @JsonProperty("campaign_id") String campaignId,
            @JsonProperty("brand_id") String brandId,
            @JsonProperty("name") String name,
            @JsonProperty("destination") Template destination,
            @JsonProperty("domain") Domain domain,
            @JsonProperty("sender") @Nullable String sender,
            @JsonProperty("standing") LinkState state,
            @JsonProperty("created_at") Instant createdAt,
            @JsonProperty("send_at") @Nullable Instant sendAt,
            @JsonProperty("expires_at") @Nullable Instant expiresAt,
            @JsonProperty("follows_id") @Nullable String followsId,
            @JsonProperty("first_campaign_id") @Nullable String firstCampaignId,
            @JsonProperty("key_column") @Nullable String keyColumn,
            @JsonProperty("segment_names") List<String> segmentNames,
            @JsonProperty("folder") @Nullable String folder,
            @JsonProperty("archived") boolean archived,
            @JsonProperty("split_names") List<String> splitNames,
            @JsonProperty("split_ends") List<Long> splitEnds,
            @JsonProperty("utm_source") @Nullable String utmSource,
            @JsonProperty("utm_medium") @Nullable String utmMedium,
            @JsonProperty("utm_campaign") @Nullable String utmCampaign,
            @JsonProperty("utm_term") @Nullable String utmTerm,
            @JsonProperty("utm_content") @Nullable String utmContent)
            implements Stored {}

    private final Function<Link, LinkContext> contexts;
    private final CampaignViews campaignViews;

    SnapshotLines(LinkViews linkViews, CampaignViews campaignViews) {
        this.contexts = linkViews.contexts();
        this.campaignViews = campaignViews;
    }

    static BrandLine of(Brand brand, ShortUrls shortUrls) {
        return new BrandLine(
                FORMAT,
                brand.id(),
                brand.name(),
                brand.timeZone(),
                brand.createdAt(),
                shortUrls.hostOf(Domain.SHARED),
                shortUrls.originOf("{host}"));
    }

    CampaignLine of(Campaign campaign) {
        CampaignSettings settings = campaign.settings();
        List<Shares.Share> shares = campaign.firstSplit() == null
                ? List.of()
                : campaign.firstSplit().variants();
        Utm utm = requireNonNullElse(settings.effectiveRouting().utm(), Utm.NONE);
        return new CampaignLine(
                FORMAT,
                campaign.id(),
                campaign.brandId(),
                settings.name(),
                settings.destination(),
                campaign.domain(),
                campaign.sender(),
                stateBeforeExpiry(campaignViews.context(campaign)),
                campaign.createdAt(),
                settings.sendAt(),
                settings.expiresAt(),
                campaign.follows() == null ? null : campaign.follows().id(),
                campaign.firstId(),
                settings.keyColumn(),
                settings.segments(),
                settings.folder(),
                settings.archived(),
                shares.stream().map(Shares.Share::name).toList(),
                shares.stream()
                        .gather(Gatherers.scan(() -> 0L, (sum, share) -> sum + share.weight()))
                        .toList(),
                utm.source(),
                utm.medium(),
                utm.campaign(),
                utm.term(),
                utm.content());
    }

    LinkRow of(Link link) {
        return LinkRow.inSnapshot(link, stateBeforeExpiry(withoutCampaignRestrictions(contexts.apply(link))));
    }

    /** The views compare expiry times with the clock when they are read, so a line leaves them out of its state. */
    private static LinkState stateBeforeExpiry(LinkContext context) {
        return context.state(Instant.MIN);
    }

    /** The view applies the campaign's restrictions to its links, so that stopping a campaign changes one line. */
    private static LinkContext withoutCampaignRestrictions(LinkContext whole) {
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
