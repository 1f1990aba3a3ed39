package waypost.bench.cost;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.sdk.Connector;
import waypost.storage.Consistency;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Page;
import waypost.storage.Query;
import waypost.storage.TableName;
import waypost.storage.Tables;
import waypost.storage.Write;
import waypost.traffic.ForwardingTables;

/** Bills each call as DynamoDB does: reads by 4 KB, writes by 1 KB, transactions twice, and each index again. */
final class BilledTables extends ForwardingTables {
    /** The attributes' names, and the version, format and expiry. */
    private static final int ITEM_OVERHEAD_BYTES = 40;

    /** DynamoDB adds this to the stored size of each item and index entry. */
    private static final int STORED_OVERHEAD_BYTES = 100;

    private final Tables tables;
    private final BilledHome home;

    BilledTables(Tables tables, BilledHome home) {
        super(tables);
        this.tables = tables;
        this.home = home;
    }

    @Override
    public Optional<Item> get(Key key, Consistency consistency) {
        return Optional.ofNullable(getAll(List.of(key), consistency).get(key));
    }

    @Override
    public Map<Key, Item> getAll(Collection<Key> keys, Consistency consistency) {
        Map<Key, Item> found = tables.getAll(keys, consistency);
        home.waitFor(Math.ceilDiv(keys.size(), 100 * Connector.PARALLEL_CALLS));
        Set.copyOf(keys).forEach(key -> read(key.table(), size(found.get(key)), consistency));
        return found;
    }

    @Override
    public boolean write(Write write) {
        return writeEach(List.of(write)).getFirst();
    }

    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        home.waitFor(Math.ceilDiv(writes.size(), Connector.PARALLEL_CALLS));
        writes.forEach(write -> bill(write, 1));
        return tables.writeEach(writes);
    }

    @Override
    public boolean transact(List<Write> writes) {
        home.waitFor(1);
        writes.forEach(write -> bill(write, 2));
        return tables.transact(writes);
    }

    @Override
    public Page<Item> query(Query query) {
        Page<Item> page = tables.query(query);
        home.waitFor(1);
        read(
                query.table(),
                page.items().stream().mapToInt(BilledTables::size).sum(),
                query.index() == null ? Consistency.STRONG : Consistency.EVENTUAL);
        return page;
    }

    private void read(TableName table, int bytes, Consistency consistency) {
        home.bill()
                .add(
                        table == TableName.LINKS ? Charge.LINK_READ : Charge.OTHER_READ,
                        Math.max(1, Math.ceilDiv(bytes, 4096)) * (consistency == Consistency.STRONG ? 1 : 0.5));
    }

    private void bill(Write write, int times) {
        Item before = tables.get(write.key()).orElse(null);
        Item after = write instanceof Write.OfItem put ? put.item() : null;
        int units = Math.max(1, Math.ceilDiv(Math.max(size(before), size(after)), 1024));
        home.bill().add(write.key().table() == TableName.LINKS ? Charge.LINK_WRITE : Charge.OTHER_WRITE, units * times);
        home.bill().add(Charge.INDEX_WRITE, units * Math.max(indexes(before), indexes(after)));
        home.bill().keep(stored(after) - stored(before), 0);
    }

    /** What expires is left out. */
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
