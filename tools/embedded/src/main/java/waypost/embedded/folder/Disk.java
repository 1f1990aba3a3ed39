package waypost.embedded.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;
import waypost.core.storage.ObjectStore;

/** Files that only their owner can read, and that survive a crash whole or not at all. */
public final class Disk {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
    private static final int BUFFER_BYTES = 64 * 1024;

    private Disk() {}

    public static Path createPrivateFolder(Path folder) throws IOException {
        return POSIX
                ? Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(folder);
    }

    /** Makes an empty file unless one is there. SQLite gives its side files the same mode. */
    public static void createPrivateFile(Path file) throws IOException {
        if (!Files.exists(file)) {
            write(file, "");
        }
    }

    /** Creates or replaces a file. */
    public static void write(Path file, ObjectStore.Content content) throws IOException {
        Path draft = draft(requireNonNull(file.toAbsolutePath().getParent()), content);
        try {
            publish(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public static void write(Path file, String text) throws IOException {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    public static boolean isEmptyOrAbsent(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return true;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.findAny().isEmpty();
        }
    }

    /** Deletes a file, or a folder with all in it, if it exists. */
    public static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    /** Writes the content to disk under a temporary name, with mode 0600. */
    static Path draft(Path folder, ObjectStore.Content content) throws IOException {
        Path draft = Files.createTempFile(folder, "draft-", ".tmp");
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES) {
                // The writer may close this stream, but the file must stay open until it is synced.
                @Override
                public void close() throws IOException {
                    flush();
                }
            };
            content.writeTo(out);
            out.flush();
            channel.force(false);
            return draft;
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** Moves a finished file into place. */
    public static void publish(Path draft, Path file) throws IOException {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        createDurably(folder);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        sync(folder);
    }

    private static void createDurably(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = requireNonNull(folder.getParent());
            createDurably(parent);
            createPrivateFolder(folder);
            sync(parent);
        }
    }

    private static void sync(Path folder) throws IOException {
        if (POSIX) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
