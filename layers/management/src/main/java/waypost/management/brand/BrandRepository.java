package waypost.management.brand;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.core.storage.Consistency;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Versioned;
import waypost.core.storage.Write;

/** Stores brands. */
public final class BrandRepository {
    /** Every brand, oldest first. */
    public static final Query ALL = Query.of(TableName.CONTROL, Index.BY_TOPIC, "brands");

    private final Tables tables;

    public BrandRepository(Tables tables) {
        this.tables = tables;
    }

    public Optional<Brand> find(String id) {
        return read(id).map(Versioned::value);
    }

    /** An eventual read, which may lack a brand that was just made. */
    public List<Brand> findAll(List<String> ids) {
        return tables.getAll(ids.stream().map(BrandRepository::key).toList(), Consistency.EVENTUAL).values().stream()
                .map(item -> item.read(Brand.class))
                .toList();
    }

    public Brand require(String id) {
        return requireVersioned(id).value();
    }

    public Versioned<Brand> requireVersioned(String id) {
        return read(id).orElseThrow(() -> Problem.notFound("brand"));
    }

    /** Every brand, oldest first. */
    public Stream<Brand> all() {
        return tables.queryAll(ALL).map(item -> item.read(Brand.class));
    }

    /** The brands' ids in order, from this one on, for work that goes through them all with a checkpoint. */
    public List<String> idsFrom(String first) {
        return all().map(Brand::id)
                .filter(id -> id.compareTo(first) >= 0)
                .sorted()
                .toList();
    }

    public Write insert(Brand brand) {
        return new Write.PutIfAbsent(toItem(brand));
    }

    public Write replace(Versioned<Brand> before, Brand after) {
        return Write.after(before.version(), toItem(after));
    }

    private Optional<Versioned<Brand>> read(String id) {
        return Tokens.isId(id) ? tables.get(key(id)).map(item -> item.readVersioned(Brand.class)) : Optional.empty();
    }

    private static Key key(String id) {
        return TableName.CONTROL.key("brand#" + id);
    }

    private static Item toItem(Brand brand) {
        return Item.of(key(brand.id()), brand).listedIn(ALL, SortKeys.of(brand.createdAt()) + "#" + brand.id());
    }
}
