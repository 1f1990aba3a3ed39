package waypost.system.support.simulation;

import java.nio.file.Path;
import java.util.List;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Warehouse;
import waypost.embedded.EmbeddedBackend;
import waypost.kit.MemoryBackend;

/** A backend in memory whose buckets are folders, so that DuckDB can read them. */
public class WarehouseBackend extends MemoryBackend implements AutoCloseable {
    private final EmbeddedBackend embedded;

    public WarehouseBackend(Path folder) {
        embedded = new EmbeddedBackend(folder, settings(), clock, metrics);
    }

    @Override
    public ObjectStore objects() {
        return embedded.objects();
    }

    @Override
    public Warehouse warehouse() {
        return embedded.warehouse();
    }

    public Path bucket() {
        return embedded.folder().bucket(Bucket.WAREHOUSE);
    }

    public List<List<String>> sql(String sql) {
        try (Warehouse.Rows rows = warehouse().query(sql, List.of())) {
            return rows.stream().toList();
        }
    }

    @Override
    public void close() {
        embedded.close();
    }
}
