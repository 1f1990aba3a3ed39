package waypost.embedded.duckdb;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import waypost.core.storage.Tokens;
import waypost.embedded.folder.Disk;

/**
 * Reads the click log's smallest files in one go. The local process writes two a second, and DuckDB takes a millisecond to
 * open each, while gzip files can simply be joined end to end.
 */
final class BatchBundles {
    private static final long SMALL_BYTES = 32 * 1024;
    private static final int WORTH_JOINING = 50;

    private final Path folder;

    /** DuckDB must be allowed to read under {@code folder}. */
    BatchBundles(Path folder) {
        this.folder = folder;
    }

    /**
     * Gives a query for the files' lines, which lose the name of their file. The small files' are put in a table of the connection.
     *
     * @param select makes such a query that reads the files as they are
     */
    String select(Connection connection, List<Path> files, Function<List<Path>, String> select)
            throws SQLException, IOException {
        Map<Boolean, List<Path>> bySize = files.stream()
                .collect(Collectors.partitioningBy(file -> file.toFile().length() < SMALL_BYTES));
        List<Path> small = requireNonNull(bySize.get(true));
        if (small.size() < WORTH_JOINING) {
            return select.apply(files);
        }
        Path own = folder.resolve(Tokens.id("bundles"));
        try (Statement statement = connection.createStatement()) {
            List<Path> bundles = new ArrayList<>();
            for (var ofFolder : small.stream()
                    .collect(Collectors.groupingBy(Path::getParent))
                    .entrySet()) {
                bundles.add(join(ofFolder.getValue(), own.resolve(partitionOf(ofFolder.getKey()))));
            }
            statement.execute("CREATE TEMP TABLE bundled_batches AS " + select.apply(bundles));
        } finally {
            Disk.deleteTree(own);
        }
        return select.apply(requireNonNull(bySize.get(false))) + " UNION ALL FROM bundled_batches";
    }

    /** {@code click-log/day=DAY/source=SOURCE}, from which the table takes two columns. */
    private static Path partitionOf(Path source) {
        return source.subpath(source.getNameCount() - 3, source.getNameCount());
    }

    private static Path join(List<Path> files, Path into) throws IOException {
        Path bundle = Files.createDirectories(into).resolve("bundle.json.gz");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(bundle))) {
            for (Path file : files) {
                out.write(Files.readAllBytes(file));
            }
        }
        return bundle;
    }
}
