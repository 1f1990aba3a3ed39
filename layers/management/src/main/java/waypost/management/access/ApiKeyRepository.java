package waypost.management.access;

import java.util.Optional;
import java.util.stream.Stream;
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

    public Stream<ApiKey> ofBrand(String brandId) {
        return tables.queryAll(list(brandId)).map(item -> item.read(ApiKey.class));
    }

    public Page<ApiKey> newestFirst(String brandId, PageRequest page) {
        return tables.query(list(brandId).reversed().page(page)).map(item -> item.read(ApiKey.class));
    }

    public Write insert(ApiKey key) {
        return new Write.Put(toItem(key));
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
