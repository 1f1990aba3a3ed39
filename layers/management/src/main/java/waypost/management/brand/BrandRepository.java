package waypost.management.brand;

import java.util.Optional;
import java.util.stream.Stream;
import waypost.core.http.Problem;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;

/** Reads brands. */
public final class BrandRepository {
    private final Tables tables;

    public BrandRepository(Tables tables) {
        this.tables = tables;
    }

    public Brand require(String id) {
        return Optional.of(id)
                .filter(Tokens::isId)
                .flatMap(_ -> tables.get(Brand.storageKey(id)))
                .orElseThrow(() -> Problem.notFound("brand"))
                .read(Brand.class);
    }

    public Stream<Brand> all() {
        return tables.queryAll(Brand.all()).map(item -> item.read(Brand.class));
    }
}
