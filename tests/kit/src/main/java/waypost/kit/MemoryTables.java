package waypost.kit;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Consistency;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Limits;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/** The tables in memory, for unit tests and simulations. The storage contract suite holds it to the real ones. */
public final class MemoryTables implements Tables {
    private record Partition(TableName table, @Nullable Index index, String name) {}

    private static final Comparator<Query.Position> ORDER = Comparator.comparing(Query.Position::sort, Query::compare)
            .thenComparing(Query.Position::itemPartition, Query::compare)
            .thenComparing(Query.Position::itemSort, Query::compare);

    private final Map<Key, Item> items = new HashMap<>();
    private final Map<Partition, NavigableMap<Query.Position, Item>> partitions = new HashMap<>();
    private final Clock clock;

    public MemoryTables(Clock clock) {
        this.clock = clock;
    }

    /** Everything in one table, for a test to check. */
    public synchronized List<Item> items(TableName table) {
        return items.values().stream()
                .filter(item -> item.key().table() == table && isLive(item))
                .toList();
    }

    @Override
    public synchronized Optional<Item> get(Key key, Consistency consistency) {
        return Optional.ofNullable(items.get(key)).filter(this::isLive);
    }

    @Override
    public synchronized Map<Key, Item> getAll(Collection<Key> keys, Consistency consistency) {
        Map<Key, Item> found = new HashMap<>();
        keys.forEach(key -> get(key).ifPresent(item -> found.put(key, item)));
        return found;
    }

    @Override
    public synchronized boolean write(Write write) {
        if (!allows(write)) {
            return false;
        }
        Item old = items.remove(write.key());
        if (old != null) {
            places(old).forEach((partition, position) -> partition(partition).remove(position));
        }
        if (write instanceof Write.OfItem put) {
            items.put(put.key(), put.item());
            places(put.item())
                    .forEach((partition, position) -> partition(partition).put(position, put.item()));
        }
        return true;
    }

    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        return writes.stream().map(this::write).toList();
    }

    @Override
    public synchronized boolean transact(List<Write> writes) {
        Limits.checkTransaction(writes);
        return writes.stream().allMatch(this::allows) && writes.stream().allMatch(this::write);
    }

    @Override
    public synchronized Page<Item> query(Query query) {
        NavigableMap<Query.Position, Item> range =
                partition(new Partition(query.table(), query.index(), query.partition()));
        range = query.descending() ? range.descendingMap() : range;
        range = query.start() == null ? range : range.tailMap(query.start(), false);
        List<Item> page = new ArrayList<>();
        long bytes = 0;
        for (Map.Entry<Query.Position, Item> entry : range.entrySet()) {
            if (query.covers(entry.getKey().sort()) && isLive(entry.getValue())) {
                bytes += entry.getValue().sizeBytes();
                if (page.size() == query.limit() || bytes > Limits.MAX_PAGE_BYTES) {
                    return new Page<>(page, query.cursorAfter(page.getLast()));
                }
                page.add(entry.getValue());
            }
        }
        return new Page<>(page, null);
    }

    private boolean isLive(Item item) {
        return !item.isExpired(clock.instant());
    }

    private boolean allows(Write write) {
        return switch (write) {
            case Write.PutIfAbsent _ -> get(write.key()).isEmpty();
            case Write.Replace replace ->
                get(write.key())
                        .filter(item -> item.version() == replace.expectedVersion())
                        .isPresent();
            case Write.Put _, Write.Delete _ -> true;
        };
    }

    private NavigableMap<Query.Position, Item> partition(Partition partition) {
        return partitions.computeIfAbsent(partition, _ -> new TreeMap<>(ORDER));
    }

    private static Map<Partition, Query.Position> places(Item item) {
        Key key = item.key();
        Map<Partition, Query.Position> places = new HashMap<>();
        places.put(
                new Partition(key.table(), null, key.partition()),
                new Query.Position(key.sort(), key.partition(), key.sort()));
        item.indexes()
                .forEach((index, entry) -> places.put(
                        new Partition(key.table(), index, entry.partition()),
                        new Query.Position(entry.sort(), key.partition(), key.sort())));
        return places;
    }
}
