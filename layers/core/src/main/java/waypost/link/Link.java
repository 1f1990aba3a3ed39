package waypost.link;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;

/** A short link. Its item is never removed: deletion is a standing, so the code stays taken. */
public record Link(
        LinkKey key,
        String brandId,
        Birth birth,
        Terms terms,
        Standing standing,
        long version,
        @Nullable Instant changedAt) {

    public static Link born(LinkKey key, String brandId, Birth birth, Terms terms) {
        return new Link(key, brandId, birth, terms, Standing.GOOD, 1, null);
    }

    /** The next version. */
    public Link changed(Terms newTerms, Standing newStanding, Instant now) {
        return new Link(key, brandId, birth, newTerms, newStanding, version + 1, now);
    }

    public boolean isOverCap() {
        return terms.maxClicks() != null && standing.clicksAtCap() >= terms.maxClicks();
    }

    public Item toItem() {
        Item item = Item.of(key.storageKey(), this).withVersion(version);
        if (birth.jobId() != null && version == 1) {
            // A hot index key would hold a job at 1,000 writes a second; its manifest lists its links.
            return item;
        }
        Item listed = birth.jobId() == null
                ? item.indexed(Index.BY_OWNER, "links#" + brandId, SortKeys.of(birth.at()) + "#" + key.id())
                : item.indexed(Index.BY_OWNER, "changed#" + brandId, key.id());
        if (terms.destination() == null) {
            return listed.indexed(Index.BY_TOPIC, "personal#" + terms.campaignId(), key.id());
        }
        return terms.destination()
                .host()
                .map(host -> HostIndex.enter(listed, host, HostIndex.Target.of(key)))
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
}
