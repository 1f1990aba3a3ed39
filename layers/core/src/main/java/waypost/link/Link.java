package waypost.link;

import java.time.Instant;
import java.util.Optional;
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
        if (birth.jobId() != null) {
            // A hot index key would hold a job at 1,000 writes a second; its manifest lists its links.
            return version == 1 ? item : item.indexed(Index.BY_OWNER, "changed#" + brandId, key.id());
        }
        item = item.indexed(Index.BY_OWNER, "links#" + brandId, SortKeys.of(birth.at()) + "#" + key.id());
        Optional<String> host = Optional.ofNullable(terms.destination()).flatMap(Destination::host);
        return host.isPresent() ? HostIndex.enter(item, host.get(), HostIndex.Target.of(key)) : item;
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
