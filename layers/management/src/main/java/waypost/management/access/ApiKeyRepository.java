package waypost.management.access;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.storage.Consistency;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;

/** Stores API keys. Nothing is cached, so a revocation holds from the next request. */
public final class ApiKeyRepository {
    private final Tables tables;

    public ApiKeyRepository(Tables tables) {
        this.tables = tables;
    }

    public Optional<Versioned<ApiKey>> find(String id) {
        return tables.get(key(id)).map(item -> item.readVersioned(ApiKey.class));
    }

    /** By id, in one batched read. What is not a key's id, such as {@code operator}, is left out. */
    public Map<String, String> namesOf(List<String> ids) {
        List<Key> stored = ids.stream()
                .filter(id -> id.startsWith("key_"))
                .distinct()
                .map(ApiKeyRepository::key)
                .toList();
        return tables.getAll(stored, Consistency.STRONG).values().stream()
                .map(item -> item.read(ApiKey.class))
                .collect(Collectors.toMap(ApiKey::id, ApiKey::name));
    }

    public Stream<ApiKey> ofBrand(String brandId) {
        return tables.queryAll(list(brandId)).map(item -> item.read(ApiKey.class));
    }

    public Page<ApiKey> newestFirst(String brandId, PageRequest page) {
        return tables.query(list(brandId).reversed().page(page)).map(item -> item.read(ApiKey.class));
    }

    public Write insert(ApiKey key) {
        return new Write.PutIfAbsent(toItem(key));
    }

    public Write replace(Versioned<ApiKey> before, ApiKey after) {
        return Write.after(before.version(), toItem(after));
    }

    private static Key key(String id) {
        return TableName.CONTROL.key("key#" + id);
    }

    private static Query list(String brandId) {
        return Query.of(TableName.CONTROL, Index.BY_OWNER, "keys#" + brandId);
    }

    private static Item toItem(ApiKey key) {
        return Item.of(key(key.id()), key).listedIn(list(key.brandId()), SortKeys.of(key.createdAt()) + "#" + key.id());
    }
}
