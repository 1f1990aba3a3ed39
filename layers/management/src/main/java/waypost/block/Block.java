package waypost.block;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.link.Hold;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;

/** The record of a block. What the redirect acts on is its {@link Hold}, on the target's item or on the stop list. */
public record Block(
        String id, Target target, String reason, @Nullable Evidence evidence, String keyId, Instant createdAt) {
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
