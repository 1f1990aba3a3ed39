package waypost.housekeeping.close;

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
import waypost.domain.Site;
import waypost.link.Birth;
import waypost.link.Code;
import waypost.link.Destination;
import waypost.link.Domain;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.link.Standing;
import waypost.link.Terms;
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
    private final StopList stops;
    private final Map<Key, Optional<?>> shared = new HashMap<>();

    SnapshotLines(Tables tables, StopList stops) {
        this.tables = tables;
        this.stops = stops;
    }

    static BrandLine of(Brand brand) {
        return new BrandLine(FORMAT, brand.id(), brand.name(), brand.timeZone(), brand.createdAt());
    }

    CampaignLine of(Campaign campaign) {
        Birth birth = new Birth("", campaign.createdAt(), null, null, null);
        Link typical = Link.born(
                new LinkKey(campaign.domain(), new Code("any")),
                campaign.brandId(),
                birth,
                Terms.personal(campaign.id(), Map.of()));
        Campaign.Plan plan = campaign.plan();
        return new CampaignLine(
                FORMAT,
                campaign.id(),
                campaign.brandId(),
                plan.name(),
                plan.destination(),
                campaign.domain(),
                campaign.sender(),
                standingOf(typical, campaign),
                campaign.createdAt(),
                plan.sendAt(),
                plan.expiresAt());
    }

    LinkLine of(Link link) {
        Terms terms = link.terms();
        // The view adds the campaign's standing, so that stopping a campaign changes one line.
        Campaign campaign = Optional.ofNullable(terms.campaignId())
                .flatMap(id -> read(Campaign.storageKey(id), Campaign.class))
                .map(stored -> stored.changed(stored.plan(), Standing.GOOD))
                .orElse(null);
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
                standingOf(link, campaign),
                link.birth().at(),
                terms.expiresAt());
    }

    /** The state before any expiry time. The views judge those when they are read. */
    private LinkState standingOf(Link link, @Nullable Campaign campaign) {
        Domain domain = link.key().domain();
        boolean retired = !domain.isShared()
                && read(Site.storageKey(domain), Site.class)
                        .filter(site -> site.brandId().equals(link.brandId()))
                        .isEmpty();
        return new Situation(link, campaign, retired, stops).state(Instant.MIN);
    }

    private <T> Optional<T> read(Key key, Class<T> type) {
        return shared.computeIfAbsent(key, _ -> tables.get(key).map(item -> item.read(type)))
                .map(type::cast);
    }
}
