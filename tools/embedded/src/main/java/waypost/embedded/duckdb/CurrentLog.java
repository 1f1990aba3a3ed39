package waypost.embedded.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import waypost.core.json.Json;
import waypost.core.storage.StorageException;

/**
 * The click log's files that one query is given: those that the view {@code current_log} would keep. Compaction deletes
 * only files that were replaced long before or never published, so it deletes none that a running query is yet to open.
 */
final class CurrentLog {
    static final String PREFIX = "click-log/";
    static final String BATCHES = "log_batches";
    /** The one view that shows which file a line is in. */
    static final String VIEW = "current_log";

    static final Set<String> TABLES = Set.of(BATCHES, "compacted_log", "log_parts");

    /** A row of {@code log_parts}. */
    private record Part(String part, boolean replaced) {}

    private final TableFiles files;

    /** Whether each part is replaced, by day. Read once, so that the three tables agree. */
    private final Map<String, Map<String, Boolean>> parts = new HashMap<>();

    CurrentLog(TableFiles files) {
        this.files = files;
    }

    List<Path> files(Catalog.Table table, List<String> days) {
        return days.stream()
                .flatMap(day -> {
                    Map<String, Boolean> replaced = parts.computeIfAbsent(day, this::readParts);
                    boolean batches = table.name().equals(BATCHES);
                    return files.folders(table, day)
                            .flatMap(folder -> TableFiles.children(folder).stream())
                            .filter(path -> !replaced.getOrDefault(batches ? batchOf(path) : setOf(path), !batches))
                            .flatMap(path -> TableFiles.under(table, path));
                })
                .toList();
    }

    private Map<String, Boolean> readParts(String day) {
        Map<String, Boolean> replaced = new HashMap<>();
        for (Path list : TableFiles.children(files.dayFolder(PREFIX, day).resolve("published"))) {
            try (InputStream stored = Files.newInputStream(list);
                    InputStream in = new GZIPInputStream(stored)) {
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .map(line -> Json.read(line, Part.class))
                        .forEach(row -> replaced.merge(row.part(), row.replaced(), Boolean::logicalOr));
            } catch (NoSuchFileException replacedMeanwhile) {
                // The list was deleted with its set, which another set had replaced.
            } catch (IOException e) {
                throw new StorageException("cannot read " + list, e);
            }
        }
        return replaced;
    }

    private static String batchOf(Path file) {
        return file.getName(file.getNameCount() - 2) + "/" + file.getFileName();
    }

    /** Takes a set's folder or its list. */
    private static String setOf(Path path) {
        return path.getFileName().toString().replace(".json.gz", "");
    }
}
