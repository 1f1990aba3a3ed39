package waypost.management.abuse;

import java.util.Optional;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/** Stores the records of the blocks in force. */
public final class BlockRepository {
    private static final Query ALL = Query.of(TableName.CONTROL, Index.BY_TOPIC, "blocks");

    private final Tables tables;

    public BlockRepository(Tables tables) {
        this.tables = tables;
    }

    public Optional<Block> find(String id) {
        return tables.get(key(id)).map(item -> item.read(Block.class));
    }

    public Page<Block> newestFirst(PageRequest page) {
        return tables.query(ALL.reversed().page(page)).map(item -> item.read(Block.class));
    }

    Write insert(Block block) {
        return new Write.Put(
                Item.of(key(block.id()), block).listedIn(ALL, SortKeys.of(block.createdAt()) + "#" + block.id()));
    }

    Write delete(Block block) {
        return new Write.Delete(key(block.id()));
    }

    private static Key key(String id) {
        return TableName.CONTROL.key("block#" + id);
    }
}
