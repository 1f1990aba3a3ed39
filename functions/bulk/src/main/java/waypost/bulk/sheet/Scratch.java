package waypost.bulk.sheet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.storage.StorageException;

/**
 * The temporary files and open streams of one reading, which end together. A failure of the disk is a {@link
 * StorageException}, so the step is tried again and the file is not blamed.
 */
final class Scratch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scratch.class);

    interface Disk {
        OutputStream write(Path file) throws IOException;
    }

    private interface Use<T> {
        T run() throws IOException;
    }

    private final Disk disk;
    private final Deque<AutoCloseable> held = new ArrayDeque<>();

    Scratch(Disk disk) {
        this.disk = disk;
    }

    <T extends AutoCloseable> T hold(T resource) {
        held.push(resource);
        return resource;
    }

    Path file() {
        Path file = onDisk(() -> Files.createTempFile("waypost-upload-", ".tmp"));
        held.push(() -> Files.deleteIfExists(file));
        return file;
    }

    OutputStream write(Path file) {
        OutputStream out = onDisk(() -> disk.write(file));
        return new BufferedOutputStream(new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                try {
                    out.write(bytes, offset, length);
                } catch (IOException e) {
                    throw failure(e);
                }
            }

            @Override
            public void close() {
                try {
                    out.close();
                } catch (IOException e) {
                    throw failure(e);
                }
            }
        });
    }

    /** The file is unlinked at once, so a killed process leaves no copy. */
    @SuppressWarnings("MustBeClosedChecker") // The arena is closed with all that is held.
    MemorySegment map(Path file) {
        Arena arena = hold(Arena.ofConfined());
        return onDisk(() -> {
            try (FileChannel channel =
                    FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE)) {
                return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            }
        });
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

    static StorageException failure(IOException cause) {
        return new StorageException("cannot use a temporary file", cause);
    }

    private static <T> T onDisk(Use<T> use) {
        try {
            return use.run();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
