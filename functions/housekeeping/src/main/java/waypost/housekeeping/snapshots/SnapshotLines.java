package waypost.housekeeping.snapshots;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import waypost.storage.Key;
import waypost.storage.Tables;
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

    private final Tables tables;
    private final Campaigns campaigns;
    private final StopList stops;
    private final Map<Key, Optional<?>> shared = new HashMap<>();

    SnapshotLines(Office office) {
        this.tables = office.tables();
        this.campaigns = office.campaigns();
        this.stops = office.stops().current();
    }

    static BrandLine of(Brand brand) {
        return new BrandLine(FORMAT, brand.id(), brand.name(), brand.timeZone(), brand.createdAt());
    }

    CampaignLine of(Campaign campaign) {
        shared.put(Campaign.storageKey(campaign.id()), Optional.of(campaign));
        // A campaign's own situation leaves out its domain, and its links stop when that is removed.
        Situation typical = Situation.of(campaigns.situation(campaign).link(), this::read, stops);
        Campaign.Plan plan = campaign.plan();
        return new CampaignLine(
                FORMAT,
                campaign.id(),
                campaign.brandId(),
                plan.name(),
                plan.destination(),
                campaign.domain(),
                campaign.sender(),
                standingOf(typical),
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
                standingOf(lessCampaignsStanding(Situation.of(link, this::read, stops))),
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

    private <T> Optional<T> read(Key key, Class<T> type) {
        return shared.computeIfAbsent(key, _ -> tables.get(key).map(item -> item.read(type)))
                .map(type::cast);
    }
}
