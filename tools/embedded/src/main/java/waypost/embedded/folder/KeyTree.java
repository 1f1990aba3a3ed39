package waypost.embedded.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Percent;
import waypost.core.storage.Query;
import waypost.core.storage.StorageException;

/** One bucket's keys as paths: each {@code /} makes a folder, and what a file system might misread is escaped. */
record KeyTree(Path root) {
    private static final int MAX_KEY_BYTES = 1024;
    private static final String EMPTY_NAME = "%";

    /** A folder's key ends in a slash, which makes it sort where the keys under it do. */
    private record Node(String key, Path path) {
        boolean isFolder() {
            return Files.isDirectory(path);
        }
    }

    Path pathOf(String key) {
        if (key.isEmpty() || key.getBytes(UTF_8).length > MAX_KEY_BYTES) {
            throw new IllegalArgumentException("an object's key is 1 to 1,024 bytes");
        }
        Path path = root;
        for (String segment : key.split("/", -1)) {
            path = path.resolve(nameOf(segment));
        }
        return path;
    }

    /** Reads one folder at a time, and none that cannot hold a match. */
    Stream<String> keys(String prefix, @Nullable String after) {
        String folderKey = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        Path folder =
                folderKey.isEmpty() ? root : requireNonNull(pathOf(folderKey).getParent());
        Deque<Node> pending = new ArrayDeque<>();
        if (Files.isDirectory(folder)) {
            pending.push(new Node(folderKey, folder));
        }
        Predicate<Node> wanted = node -> node.key().startsWith(prefix)
                && (after == null
                        || Query.compare(node.key(), after) > 0
                        || (after.startsWith(node.key()) && node.isFolder()));
        return Stream.generate(() -> nextFile(pending, wanted))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow);
    }

    private static Optional<String> nextFile(Deque<Node> pending, Predicate<Node> wanted) {
        while (!pending.isEmpty() && pending.getFirst().isFolder()) {
            children(pending.pop()).stream()
                    .filter(wanted)
                    .sorted(Comparator.comparing(Node::key, Query::compare).reversed())
                    .forEachOrdered(pending::push);
        }
        return Optional.ofNullable(pending.poll()).map(Node::key);
    }

    private static List<Node> children(Node folder) {
        try (Stream<Path> paths = Files.list(folder.path())) {
            return paths.map(path ->
                            new Node(folder.key() + segmentOf(path) + (Files.isDirectory(path) ? "/" : ""), path))
                    .toList();
        } catch (NoSuchFileException swept) {
            return List.of();
        } catch (IOException e) {
            throw new StorageException("cannot list " + folder.path() + ": " + e.getMessage(), e);
        }
    }

    private static String nameOf(String segment) {
        return switch (segment) {
            case "" -> EMPTY_NAME;
            case ".", ".." -> segment.replace(".", "%2E");
            default ->
                Percent.encode(segment, c -> c < 0x80 && (Character.isLetterOrDigit(c) || "-._~=+".indexOf(c) >= 0));
        };
    }

    private static String segmentOf(Path path) {
        String name = path.getFileName().toString();
        return name.equals(EMPTY_NAME) ? "" : Percent.decode(name);
    }
}
