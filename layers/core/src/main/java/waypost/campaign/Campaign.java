package waypost.campaign;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.link.Domain;
import waypost.link.Standing;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;

/**
 * Many links under one record, so that one write stops, extends or repoints them all.
 *
 * @param placeholders those of the first template. Every personal link stores them, and later templates use no others
 */
public record Campaign(
        String id,
        String brandId,
        Domain domain,
        @Nullable String sender,
        List<String> placeholders,
        Instant createdAt,
        Plan plan,
        Standing standing,
        long version) {

    /** What the owner may change. */
    public record Plan(
            String name,
            Template destination,
            @Nullable Instant sendAt,
            @Nullable Instant expiresAt) {}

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
    public Campaign changed(Plan newPlan, Standing newStanding) {
        return new Campaign(id, brandId, domain, sender, placeholders, createdAt, newPlan, newStanding, version + 1);
    }

    public Item toItem() {
        Item item = Item.of(storageKey(id), this)
                .withVersion(version)
                .indexed(Index.BY_OWNER, "campaigns#" + brandId, SortKeys.of(createdAt) + "#" + id);
        return plan.sendAt() == null ? item : item.indexed(Index.BY_TOPIC, "sends", SortKeys.of(plan.sendAt()));
    }
}
