package waypost.management.access;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;

/**
 * A brand's key. Only its hash is kept; the key has 190 random bits, so a fast hash is enough.
 *
 * @param expiresAt when it stops working, after a revocation or a rotation
 */
public record ApiKey(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("name") String name,
        @JsonProperty("role") Role role,
        @JsonProperty("hash") String hash,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("expiresAt") @Nullable Instant expiresAt) {

    public static Key storageKey(String id) {
        return TableName.CONTROL.key("key#" + id);
    }

    public static Query ofBrand(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "keys#" + brandId);
    }

    public boolean worksAt(Instant time) {
        return expiresAt == null || time.isBefore(expiresAt);
    }

    /** Ends the key's life at a time, unless it ends sooner already. */
    public ApiKey endingAt(Instant time) {
        return worksAt(time) ? new ApiKey(id, brandId, name, role, hash, createdAt, time) : this;
    }

    public Item toItem() {
        return Item.of(storageKey(id), this)
                .indexed(Index.BY_OWNER, "keys#" + brandId, SortKeys.of(createdAt) + "#" + id);
    }
}
