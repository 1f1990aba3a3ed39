package waypost.core.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.domain.Domain;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * Many links under one record, so that one write stops, extends or repoints them all.
 *
 * @param placeholders those that every personal link stores. They never change once there are links
 * @param keySeed a secret that the campaign has from when it first gets a key column
 * @param firstSplit divides the links that were made before the campaign had a split. It never changes once there are links
 */
public record Campaign(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("domain") Domain domain,
        @JsonProperty("sender") @Nullable String sender,
        @JsonProperty("placeholders") List<String> placeholders,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("plan") CampaignSettings settings,
        @JsonProperty("standing") Restrictions restrictions,
        @JsonProperty("version") long version,
        @JsonProperty("keySeed") @Nullable CodeSeed keySeed,
        @JsonProperty("firstSplit") @Nullable Shares firstSplit,
        @JsonProperty("follows") @Nullable Follows follows)
        implements Stored {

    /** Makes a campaign a reminder: of the send {@code id}, to recipients of the campaign {@code firstId}. */
    public record Follows(
            @JsonProperty("id") String id,
            @JsonProperty("firstId") String firstId) {}

    /** One that has no key, has had no split, and follows no other. */
    public Campaign(
            String id,
            String brandId,
            Domain domain,
            @Nullable String sender,
            List<String> placeholders,
            Instant createdAt,
            CampaignSettings settings,
            Restrictions restrictions,
            long version) {
        this(id, brandId, domain, sender, placeholders, createdAt, settings, restrictions, version, null, null, null);
    }

    /** The id of the first send: its own, unless it is a reminder. */
    public String firstId() {
        return follows == null ? id : follows.firstId();
    }

    public static Key storageKey(String id) {
        return TableName.LINKS.key("campaign#" + id);
    }

    /** A brand's campaigns, oldest first. */
    public static Query ofBrand(String brandId) {
        return Query.of(TableName.LINKS, Index.BY_OWNER, "campaigns#" + brandId);
    }

    /** The campaigns of every brand that have a send time in a range. */
    public static Query sending(Instant from, Instant to) {
        return Query.of(TableName.LINKS, Index.BY_TOPIC, "sends").between(SortKeys.of(from), SortKeys.of(to));
    }

    /** What a personal link that is made now stores, for an evenly spread number. */
    public @Nullable String variantOfNewLink(long draw) {
        return firstSplit == null
                ? null
                : Shares.of(settings.effectiveRouting().split()).pick(draw).orElse(Shares.NO_VARIANT);
    }

    /** The next version. */
    public Campaign changed(CampaignSettings newSettings, Restrictions newRestrictions) {
        return new Campaign(
                id,
                brandId,
                domain,
                sender,
                placeholders,
                createdAt,
                newSettings,
                newRestrictions,
                version + 1,
                keySeed,
                firstSplit,
                follows);
    }

    /** The same version, with what its links depend on. */
    public Campaign forLinks(
            List<String> newPlaceholders, @Nullable CodeSeed newKeySeed, @Nullable Shares newFirstSplit) {
        return new Campaign(
                id,
                brandId,
                domain,
                sender,
                newPlaceholders,
                createdAt,
                settings,
                restrictions,
                version,
                newKeySeed,
                newFirstSplit,
                follows);
    }

    /** Whether storing this in place of another version would change nothing. */
    public boolean isSameAs(Campaign other) {
        return settings.equals(other.settings) && restrictions.equals(other.restrictions);
    }

    public Item toItem() {
        Item item = Item.of(storageKey(id), this)
                .withVersion(version)
                .indexed(Index.BY_OWNER, "campaigns#" + brandId, SortKeys.of(createdAt) + "#" + id);
        return settings.sendAt() == null ? item : item.indexed(Index.BY_TOPIC, "sends", SortKeys.of(settings.sendAt()));
    }
}
