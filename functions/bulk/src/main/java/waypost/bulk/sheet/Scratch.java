package waypost.bulk.sheet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.storage.StorageException;

/** The temporary files and open streams of one reading, which end together. */
final class Scratch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);

    private final Deque<AutoCloseable> held = new ArrayDeque<>();

    <T extends AutoCloseable> T hold(T resource) {
        held.push(resource);
        return resource;
    }

    Path file() {
        try {
            Path file = Files.createTempFile("waypost-upload-", ".tmp");
            held.push(() -> Files.deleteIfExists(file));
            return file;
        } catch (IOException e) {
            throw new StorageException("cannot make a temporary file", e);
        }
    }

    @Override
    public void close() {
        while (!held.isEmpty()) {
            try {
                held.pop().close();
            } catch (Exception e) {
                LOG.warn("Cannot release what an upload used", e);
            }
        }
    }
}
