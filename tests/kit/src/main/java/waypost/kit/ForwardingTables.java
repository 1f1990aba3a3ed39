package waypost.kit;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;

/** Tables that pass every call on, for a test to override the few that it watches or breaks. */
public class ForwardingTables implements Tables {
    private final Tables tables;

    public ForwardingTables(Tables tables) {
        this.tables = tables;
    }

    @Override
    public Optional<Item> get(Key key, Consistency consistency) {
        return tables.get(key, consistency);
    }

    @Override
    public Map<Key, Item> getAll(Collection<Key> keys, Consistency consistency) {
        return tables.getAll(keys, consistency);
    }

    @Override
    public boolean write(Write write) {
        return tables.write(write);
    }

    /** One at a time, so that an override of {@link #write} sees them all. */
    @Override
    public List<Boolean> writeEach(List<Write> writes) {
        return writes.stream().map(this::write).toList();
    }

    @Override
    public boolean transact(List<Write> writes) {
        return tables.transact(writes);
    }

    @Override
    public Page<Item> query(Query query) {
        return tables.query(query);
    }
}
