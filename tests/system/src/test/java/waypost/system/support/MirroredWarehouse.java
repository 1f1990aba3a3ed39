package waypost.system.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.DuckWarehouse;

/** Stands in for Athena where the emulator has none: DuckDB, over a copy of the bucket that is renewed for each query. */
public final class MirroredWarehouse implements Warehouse, AutoCloseable {
    private record Copy(ObjectStore.Entry entry, Instant madeAt) {
        /** S3's times are whole seconds, so a file that was replaced within the second of its copy looks unchanged. */
        boolean isOf(ObjectStore.Entry listed) {
            return entry.equals(listed) && madeAt.isAfter(entry.modifiedAt().plusSeconds(2));
        }
    }

    private final ObjectStore objects;
    private final Path mirror;
    private final Path scratch;
    private final DuckWarehouse duck;
    private final Map<String, Copy> copied = new HashMap<>();

    public MirroredWarehouse(ObjectStore objects, Path temporary) {
        this.objects = objects;
        this.mirror = temporary.resolve("mirror");
        this.scratch = temporary.resolve("mirror-scratch");
        this.duck = new DuckWarehouse(mirror, scratch);
    }

    @Override
    public synchronized Rows query(String sql, List<String> parameters) {
        renew();
        return duck.query(sql, parameters);
    }

    @Override
    public synchronized void unload(String sql, String prefix, String partitionColumn) {
        renew();
        duck.unload(sql, prefix, partitionColumn);
        try (Stream<Path> files = Files.walk(mirror.resolve(prefix))) {
            files.filter(Files::isRegularFile)
                    .forEach(file -> objects.write(
                            Bucket.WAREHOUSE, mirror.relativize(file).toString(), out -> Files.copy(file, out)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        duck.close();
    }

    private void renew() {
        try {
            Set<String> gone = new HashSet<>(copied.keySet());
            for (ObjectStore.Entry entry : objects.list(Bucket.WAREHOUSE, "").toList()) {
                gone.remove(entry.key());
                Copy last = copied.get(entry.key());
                if (last == null || !last.isOf(entry)) {
                    copied.put(entry.key(), new Copy(entry, Instant.now()));
                    copy(entry.key());
                }
            }
            for (String key : gone) {
                copied.remove(key);
                Files.deleteIfExists(mirror.resolve(key));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void copy(String key) throws IOException {
        Path unfinished = Files.createDirectories(scratch).resolve("copy");
        try (InputStream in = objects.open(Bucket.WAREHOUSE, key).orElse(null)) {
            if (in != null) {
                Files.copy(in, unfinished, StandardCopyOption.REPLACE_EXISTING);
                Files.createDirectories(mirror.resolve(key).getParent());
                Files.move(unfinished, mirror.resolve(key), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}
