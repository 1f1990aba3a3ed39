package waypost.management.abuse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.stop.Hold;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.management.url.Evidence;

/** The record of a block. What the redirect acts on is its {@link Hold}, on the target's item or on the stop list. */
public record Block(
        @JsonProperty("id") String id,
        @JsonProperty("target") BlockTarget target,
        @JsonProperty("reason") String reason,
        @JsonProperty("evidence") @Nullable Evidence evidence,
        @JsonProperty("keyId") String keyId,
        @JsonProperty("createdAt") Instant createdAt) {
    /** The task that tells each brand of its links to a host that has been blocked. Its body is the block. */
    public static final String ANNOUNCE_TASK = "announce-host-block";

    public static Key storageKey(String id) {
        return TableName.CONTROL.key("block#" + id);
    }

    /** The blocks in force, oldest first. */
    public static Query all() {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, "blocks");
    }

    public Hold hold() {
        return new Hold(id, reason);
    }

    Item toItem() {
        return Item.of(storageKey(id), this).indexed(Index.BY_TOPIC, "blocks", SortKeys.of(createdAt) + "#" + id);
    }
}
