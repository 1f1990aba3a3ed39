package waypost.kit;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/** Tables that tell a listener of each call, which may count it or throw to fail it. */
public final class WatchedTables implements Tables {
    /** Is told of each call before it is made and again after. Throwing the second time simulates a lost reply. */
    public interface Listener {
        void hear(Call call, boolean made);
    }

    public record Call(boolean isWrite, List<Key> keys) {}

    private final Tables tables;
    private final Listener listener;

    public WatchedTables(Tables tables, Listener listener) {
        this.tables = tables;
        this.listener = listener;
    }

    @Override
    public Optional<Item> get(Key key, Consistency consistency) {
        return watch(new Call(false, List.of(key)), () -> tables.get(key, consistency));
    }

    @Override
    public Map<Key, Item> getAll(Collection<Key> keys, Consistency consistency) {
        return watch(new Call(false, List.copyOf(keys)), () -> tables.getAll(keys, consistency));
    }

    @Override
    public boolean write(Write write) {
        return watch(writing(List.of(write)), () -> tables.write(write));
    }

    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        return watch(writing(writes), () -> tables.writeEach(writes));
    }

    @Override
    public boolean transact(List<Write> writes) {
        return watch(writing(writes), () -> tables.transact(writes));
    }

    @Override
    public Page<Item> query(Query query) {
        return watch(new Call(false, List.of(query.table().key(query.partition()))), () -> tables.query(query));
    }

    private static Call writing(List<Write> writes) {
        return new Call(true, writes.stream().map(Write::key).toList());
    }

    private <T> T watch(Call call, Supplier<T> work) {
        listener.hear(call, false);
        T result = work.get();
        listener.hear(call, true);
        return result;
    }
}
