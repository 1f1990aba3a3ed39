package waypost.brand;

import java.util.Optional;
import java.util.stream.Stream;
import waypost.http.Problem;
import waypost.storage.Tables;
import waypost.token.Tokens;

/** Reads brands. */
public final class Brands {
    private final Tables tables;

    public Brands(Tables tables) {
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
