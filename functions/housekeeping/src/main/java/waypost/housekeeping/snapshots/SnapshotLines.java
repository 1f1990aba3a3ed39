package waypost.housekeeping.snapshots;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.brand.Brand;
import waypost.campaign.Campaign;
import waypost.campaign.Template;
import waypost.link.Code;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.link.Link;
import waypost.link.Standing;
import waypost.link.Terms;
import waypost.office.Office;
import waypost.shortlink.Campaigns;
import waypost.stop.StopList;
import waypost.tap.LinkState;
import waypost.tap.Situation;

/** The lines of the snapshot tables. Their names are columns in {@code infra/athena/catalog.json}. */
final class SnapshotLines {
    private static final int FORMAT = 1;

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record BrandLine(int fmt, String brandId, String name, ZoneId timeZone, Instant createdAt) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record CampaignLine(
            int fmt,
            String campaignId,
            String brandId,
            String name,
            Template destination,
            Domain domain,
            @Nullable String sender,
            LinkState standing,
            Instant createdAt,
            @Nullable Instant sendAt,
            @Nullable Instant expiresAt) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record LinkLine(
            int fmt,
            String linkId,
            Domain domain,
            Code code,
            String brandId,
            @Nullable String campaignId,
            @Nullable String jobId,
            @Nullable Destination destination,
            Map<String, String> placeholderValues,
            @Nullable String title,
            List<String> tags,
            LinkState standing,
            Instant createdAt,
            @Nullable Instant expiresAt) {}

    private final Situation.Source shared;
    private final Campaigns campaigns;
    private final StopList stops;

    SnapshotLines(Office office) {
        this.shared = Situation.Source.onceEach(office.tables());
        this.campaigns = office.campaigns();
        this.stops = office.stops().current();
    }

    static BrandLine of(Brand brand) {
        return new BrandLine(FORMAT, brand.id(), brand.name(), brand.timeZone(), brand.createdAt());
    }

    CampaignLine of(Campaign campaign) {
        Campaign.Plan plan = campaign.plan();
        return new CampaignLine(
                FORMAT,
                campaign.id(),
                campaign.brandId(),
                plan.name(),
                plan.destination(),
                campaign.domain(),
                campaign.sender(),
                standingOf(campaigns.situation(campaign)),
                campaign.createdAt(),
                plan.sendAt(),
                plan.expiresAt());
    }

    LinkLine of(Link link) {
        Terms terms = link.terms();
        return new LinkLine(
                FORMAT,
                link.key().id(),
                link.key().domain(),
                link.key().code(),
                link.brandId(),
                terms.campaignId(),
                link.birth().jobId(),
                terms.destination(),
                terms.values(),
                terms.title(),
                terms.tags(),
                standingOf(lessCampaignsStanding(Situation.of(link, shared, stops))),
                link.birth().at(),
                terms.expiresAt());
    }

    /** The state before any expiry time. The views judge those when they are read. */
    private static LinkState standingOf(Situation situation) {
        return situation.state(Instant.MIN);
    }

    /** The view adds the campaign's standing, so that stopping a campaign changes one line. */
    private static Situation lessCampaignsStanding(Situation whole) {
        Campaign campaign = whole.campaign();
        return campaign == null
                ? whole
                : new Situation(
                        whole.link(), campaign.changed(campaign.plan(), Standing.GOOD), whole.retired(), whole.stops());
    }
}
