package waypost.bench.loads;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import waypost.core.storage.Bucket;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.DuckWarehouse;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.folder.FolderObjects;
import waypost.embedded.folder.SignedUrls;
import waypost.kit.MemoryBackend;

/** Tables and queues in memory, with the buckets in a folder so that DuckDB can query them. */
class FolderHome extends MemoryBackend implements AutoCloseable {
    private final Closeable lock;
    private final FolderObjects files;
    private final DuckWarehouse warehouse;

    FolderHome(Path root, Instant start) {
        clock.set(start);
        DataFolder folder = new DataFolder(root);
        lock = folder.acquire();
        files = new FolderObjects(folder, new SignedUrls("https://wp.example", "unused", clock), queues, clock);
        warehouse = new DuckWarehouse(folder.bucket(Bucket.WAREHOUSE), folder.temporary());
    }

    @Override
    public FolderObjects objects() {
        return files;
    }

    @Override
    public Warehouse warehouse() {
        return warehouse;
    }

    @Override
    public void close() throws IOException {
        warehouse.close();
        lock.close();
    }
}
