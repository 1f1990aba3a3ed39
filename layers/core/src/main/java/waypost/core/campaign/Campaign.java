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
 * @param placeholders those of the first template. Every personal link stores them, and later templates use no others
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
        @JsonProperty("version") long version)
        implements Stored {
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

    /** The next version. */
    public Campaign changed(CampaignSettings newSettings, Restrictions newRestrictions) {
        return new Campaign(
                id, brandId, domain, sender, placeholders, createdAt, newSettings, newRestrictions, version + 1);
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
