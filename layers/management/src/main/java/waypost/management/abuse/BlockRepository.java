package waypost.management.abuse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.management.api.Idempotency;
import waypost.management.api.TextSearch;

/** Stores the records of the blocks in force. */
public final class BlockRepository {
    private static final Query ALL = Query.of(TableName.CONTROL, Index.BY_TOPIC, "blocks");

    private record Tombstone() implements Stored {}

    private final Tables tables;

    public BlockRepository(Tables tables) {
        this.tables = tables;
    }

    public Optional<Block> find(String id) {
        return tables.get(key(id)).filter(item -> !isTombstone(item)).map(item -> item.read(Block.class));
    }

    /** Whether the block was lifted so recently that the request that placed it may still be repeated. */
    public boolean wasLifted(String id) {
        return tables.get(key(id)).filter(BlockRepository::isTombstone).isPresent();
    }

    public Page<Block> newestFirst(
            TextSearch search, Function<List<Block>, Function<Block, String>> texts, PageRequest page) {
        return search.pageByBatch(tables, ALL.reversed(), page, Block.class, texts);
    }

    Write insert(Block block) {
        return new Write.PutIfAbsent(toItem(block));
    }

    Write replace(Block block) {
        return new Write.Put(toItem(block));
    }

    /** The tombstone keeps the id taken, so that no repeat of the request can place the block again. */
    Write delete(Block block, Instant now) {
        return new Write.Put(Item.of(key(block.id()), new Tombstone()).expiring(now.plus(Idempotency.LIFETIME)));
    }

    private static Item toItem(Block block) {
        return Item.of(key(block.id()), block).listedIn(ALL, SortKeys.of(block.createdAt()) + "#" + block.id());
    }

    private static boolean isTombstone(Item item) {
        return item.expiresAt() != null;
    }

    private static Key key(String id) {
        return TableName.CONTROL.key("block#" + id);
    }
}
