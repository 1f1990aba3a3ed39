package waypost.closing;

import java.nio.file.Path;
import java.util.List;
import waypost.embedded.EmbeddedHome;
import waypost.kit.MemoryHome;
import waypost.storage.Bucket;
import waypost.storage.ObjectStore;
import waypost.storage.Warehouse;

/** A memory home whose buckets are folders, so that DuckDB can read them. */
class WarehouseHome extends MemoryHome implements AutoCloseable {
    private final EmbeddedHome embedded;

    WarehouseHome(Path folder) {
        embedded = new EmbeddedHome(folder, settings(), clock, metrics);
    }

    @Override
    public ObjectStore objects() {
        return embedded.objects();
    }

    @Override
    public Warehouse warehouse() {
        return embedded.warehouse();
    }

    Path bucket() {
        return embedded.folder().bucket(Bucket.WAREHOUSE);
    }

    List<List<String>> sql(String sql) {
        try (Warehouse.Rows rows = warehouse().query(sql, List.of())) {
            return rows.stream().toList();
        }
    }

    @Override
    public void close() {
        embedded.close();
    }
}
