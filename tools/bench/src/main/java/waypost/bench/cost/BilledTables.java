package waypost.bench.cost;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.kit.ForwardingTables;
import waypost.lambda.Connector;

/** Bills each call as DynamoDB does: reads by 4 KB, writes by 1 KB, transactions twice, and each index again. */
final class BilledTables extends ForwardingTables {
    /** The attributes' names, and the version, format and expiry. */
    private static final int ITEM_OVERHEAD_BYTES = 40;

    /** DynamoDB adds this to the stored size of each item and index entry. */
    private static final int STORED_OVERHEAD_BYTES = 100;

    private final Tables tables;
    private final BilledBackend backend;

    BilledTables(Tables tables, BilledBackend backend) {
        super(tables);
        this.tables = tables;
        this.backend = backend;
    }

    @Override
    public Optional<Item> get(Key key, Consistency consistency) {
        return Optional.ofNullable(getAll(List.of(key), consistency).get(key));
    }

    @Override
    public Map<Key, Item> getAll(Collection<Key> keys, Consistency consistency) {
        Map<Key, Item> found = tables.getAll(keys, consistency);
        backend.waitFor(Math.ceilDiv(keys.size(), 100 * Connector.PARALLEL_CALLS));
        Set.copyOf(keys).forEach(key -> read(key.table(), size(found.get(key)), consistency));
        return found;
    }

    @Override
    public boolean write(Write write) {
        return writeEach(List.of(write)).getFirst();
    }

    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        backend.waitFor(Math.ceilDiv(writes.size(), Connector.PARALLEL_CALLS));
        writes.forEach(write -> bill(write, 1));
        return tables.writeEach(writes);
    }

    @Override
    public boolean transact(List<Write> writes) {
        backend.waitFor(1);
        writes.forEach(write -> bill(write, 2));
        return tables.transact(writes);
    }

    @Override
    public Page<Item> query(Query query) {
        Page<Item> page = tables.query(query);
        backend.waitFor(1);
        read(
                query.table(),
                page.items().stream().mapToInt(BilledTables::size).sum(),
                query.index() == null ? Consistency.STRONG : Consistency.EVENTUAL);
        return page;
    }

    private void read(TableName table, int bytes, Consistency consistency) {
        backend.bill()
                .add(
                        table == TableName.LINKS ? Charge.LINK_READ : Charge.OTHER_READ,
                        Math.max(1, Math.ceilDiv(bytes, 4096)) * (consistency == Consistency.STRONG ? 1 : 0.5));
    }

    private void bill(Write write, int times) {
        Item before = tables.get(write.key()).orElse(null);
        Item after = write instanceof Write.OfItem put ? put.item() : null;
        int units = Math.max(1, Math.ceilDiv(Math.max(size(before), size(after)), 1024));
        backend.bill()
                .add(write.key().table() == TableName.LINKS ? Charge.LINK_WRITE : Charge.OTHER_WRITE, units * times);
        backend.bill().add(Charge.INDEX_WRITE, units * Math.max(indexes(before), indexes(after)));
        backend.bill().keep(stored(after) - stored(before), 0);
    }

    /** The bytes that an item keeps stored. An item that expires counts as none. */
    private static int stored(@Nullable Item item) {
        return item == null || item.expiresAt() != null
                ? 0
                : (size(item) + STORED_OVERHEAD_BYTES) * (1 + indexes(item));
    }

    private static int size(@Nullable Item item) {
        return item == null ? 0 : item.sizeBytes() + ITEM_OVERHEAD_BYTES;
    }

    private static int indexes(@Nullable Item item) {
        return item == null ? 0 : item.indexes().size();
    }
}
