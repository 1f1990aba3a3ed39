package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/** A short link. Its item is never removed: deletion is one of its restrictions, so the code stays taken. */
public record Link(
        @JsonProperty("key") LinkKey key,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("birth") Creation creation,
        @JsonProperty("terms") LinkSettings settings,
        @JsonProperty("standing") Restrictions restrictions,
        @JsonProperty("version") long version,
        @JsonProperty("changedAt") @Nullable Instant changedAt)
        implements Stored {
    public static Link created(LinkKey key, String brandId, Creation creation, LinkSettings settings) {
        return new Link(key, brandId, creation, settings, Restrictions.NONE, 1, null);
    }

    /** The same link, not yet stored, with another key. */
    public Link under(LinkKey other) {
        return new Link(other, brandId, creation, settings, restrictions, version, changedAt);
    }

    /** For a link that has not been stored. */
    public Link withoutExternalId() {
        return new Link(key, brandId, creation, settings.withoutExternalId(), restrictions, version, changedAt);
    }

    /** The next version. */
    public Link changed(LinkSettings newSettings, Restrictions newRestrictions, Instant now) {
        return new Link(key, brandId, creation, newSettings, newRestrictions, version + 1, now);
    }

    public Instant updatedAt() {
        return changedAt == null ? creation.at() : changedAt;
    }

    /** Whether storing this in place of another version would change nothing. */
    public boolean isSameAs(Link other) {
        return settings.equals(other.settings) && restrictions.equals(other.restrictions);
    }

    /** The variant that it keeps, though its campaign's split may no longer have it. One with its own destination has none. */
    public Optional<String> variantIn(Campaign campaign) {
        return settings.destination() != null
                ? Optional.empty()
                : Optional.ofNullable(creation.recipientOrUnknown().variant())
                        .or(() -> Optional.ofNullable(campaign.firstSplit())
                                .flatMap(shares ->
                                        shares.pickByCode(firstKey().code().folded())))
                        .filter(name -> !name.equals(Shares.NO_VARIANT));
    }

    /** That of the same person's link in the first send, so that they draw one variant in all. */
    private LinkKey firstKey() {
        String first = creation.recipientOrUnknown().firstLinkId();
        return first == null ? key : LinkKey.fromId(first);
    }

    public boolean isOverCap() {
        return settings.maxClicks() != null && restrictions.clicksAtCap() >= settings.maxClicks();
    }

    public Item toItem() {
        Item item = Item.of(key.storageKey(), this).withVersion(version);
        if (creation.jobId() != null && version == 1) {
            // A hot index key would hold a job at 1,000 writes a second; its manifest lists its links.
            return item;
        }
        Item listed = creation.jobId() == null
                ? item.indexed(Index.BY_OWNER, "links#" + brandId, placeInList(creation.at(), key))
                : item.indexed(Index.BY_OWNER, "changed#" + brandId, key.id());
        if (settings.destination() == null) {
            return listed.indexed(Index.BY_TOPIC, "personal#" + settings.campaignId(), key.id());
        }
        return settings.destination()
                .host()
                .map(host -> HostIndex.enter(listed, host, HostIndex.Source.of(key)))
                .orElse(listed);
    }

    /** A campaign's personal links that no manifest describes. */
    public static Query personalOf(String campaignId) {
        return Query.of(TableName.LINKS, Index.BY_TOPIC, "personal#" + campaignId);
    }

    /** A brand's links that a job made and that have changed since, so that its manifest no longer describes them. */
    public static Query changedOfBrand(String brandId) {
        return Query.of(TableName.LINKS, Index.BY_OWNER, "changed#" + brandId);
    }

    /** A brand's links that no job made, oldest first. */
    public static Query ofBrand(String brandId) {
        return Query.of(TableName.LINKS, Index.BY_OWNER, "links#" + brandId);
    }

    /** A link's sort key in {@link #ofBrand}. */
    public static String placeInList(Instant createdAt, LinkKey key) {
        return SortKeys.of(createdAt) + "#" + key.id();
    }
}
