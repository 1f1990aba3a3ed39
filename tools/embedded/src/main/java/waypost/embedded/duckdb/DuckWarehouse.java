package waypost.embedded.duckdb;

import static waypost.core.storage.Warehouse.literal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;

/**
 * DuckDB over the warehouse bucket's folder. It keeps no database file and takes no lock, so any number of processes
 * can query a folder that is being served. All queries of one instance share a memory limit, and spill to disk past it.
 */
public final class DuckWarehouse implements Warehouse, AutoCloseable {
    private static final String MEMORY_LIMIT = "1GB";
    private static final int MAX_THREADS = 4;

    /** A small brand's report decompresses whole groups, with its neighbours' rows. This is half of DuckDB's own size. */
    private static final int ROWS_PER_GROUP = 61_440;

    /** The ending of a file that is still being written, which no query reads. */
    private static final String UNFINISHED = "unfinished";

    private final Path folder;
    private final Path scratch;
    private final Path noRows;
    private final Views views;
    private @Nullable DuckDBConnection database;

    public DuckWarehouse(Path bucketFolder, Path scratchFolder) {
        this.folder = bucketFolder.toAbsolutePath().normalize();
        this.scratch = scratchFolder.toAbsolutePath().normalize();
        this.noRows = scratch.resolve("no-rows.csv");
        this.views = new Views(
                Catalog.SHIPPED, new TableFiles(folder), new QueriedDays(noRows), new BatchBundles(exportFolder()));
    }

    @Override
    public Rows query(String sql, List<String> parameters) {
        try {
            Connection connection = connect();
            try {
                views.define(connection, sql, parameters);
                return new JdbcRows(connection, execute(connection, sql, parameters));
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException | IOException e) {
            throw new StorageException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void unload(String sql, String prefix, @Nullable String partitionColumn) {
        Path target = folder.resolve(prefix);
        String copy = "COPY (\n%s\n) TO %s (FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE " + ROWS_PER_GROUP + "%s)";
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            views.define(connection, sql, List.of());
            Files.createDirectories(target);
            try {
                statement.execute(
                        partitionColumn == null
                                ? copy.formatted(sql, literal(target + "/part-0." + UNFINISHED), "")
                                : copy.formatted(
                                        sql,
                                        literal(target.toString()),
                                        ", PARTITION_BY (%s), FILE_EXTENSION %s"
                                                .formatted(partitionColumn, literal(UNFINISHED))));
                for (Path file : unfinishedUnder(target)) {
                    finish(file);
                }
            } finally {
                for (Path file : unfinishedUnder(target)) {
                    Files.delete(file);
                }
            }
        } catch (SQLException | IOException e) {
            throw new StorageException("cannot write " + prefix + ": " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (database != null) {
                database.close();
            }
        } catch (SQLException e) {
            throw new StorageException("cannot close DuckDB", e);
        }
    }

    /** A connection on which the tables that the query names are defined. */
    Connection connectFor(String sql) throws SQLException, IOException {
        Connection connection = connect();
        try {
            views.define(connection, sql, List.of());
            return connection;
        } catch (SQLException | IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Where DuckDB may write a file that is no part of the warehouse. */
    Path exportFolder() {
        return scratch.resolve("exports");
    }

    static ResultSet execute(Connection connection, String sql, List<String> parameters) throws SQLException {
        try {
            return prepare(connection, sql, parameters).executeQuery();
        } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
                // The driver loses the cause when a streamed query fails before its first row. Running it again without
                // streaming gives the cause.
                prepare(connection, "CREATE TEMP TABLE failing AS " + sql, parameters)
                        .execute();
            }
            throw e;
        }
    }

    static PreparedStatement prepare(Connection connection, String sql, List<String> parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.size(); i++) {
            statement.setString(i + 1, parameters.get(i));
        }
        return statement;
    }

    /** DuckDB is loaded by the first query, which spares a server's start its time and memory. */
    private synchronized Connection connect() throws SQLException, IOException {
        if (database == null) {
            database = open();
        }
        return database.duplicate();
    }

    private DuckDBConnection open() throws SQLException, IOException {
        Files.createDirectories(scratch);
        Properties options = new Properties();
        options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("memory_limit", MEMORY_LIMIT);
        options.setProperty(
                "threads", "" + Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));
        options.setProperty(
                "temp_directory", scratch.resolve(Tokens.id("spill")).toString());
        Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", options);
        try (Statement statement = connection.createStatement()) {
            statement.execute(Catalog.resource("duckdb.sql"));
            statement.execute("SET allowed_directories = [%s, %s, %s, %s]"
                    .formatted(
                            literal(exportFolder() + "/"),
                            literal(TableFiles.asPattern(exportFolder()) + "/"),
                            literal(folder + "/"),
                            literal(TableFiles.asPattern(folder) + "/")));
            statement.execute("SET allowed_paths = [%s, %s]"
                    .formatted(literal(noRows.toString()), literal(TableFiles.asPattern(noRows))));
            statement.execute("SET enable_external_access = false");
            statement.execute("SET lock_configuration = true");
        }
        return connection.unwrap(DuckDBConnection.class);
    }

    private static List<Path> unfinishedUnder(Path target) throws IOException {
        try (Stream<Path> paths = Files.walk(target)) {
            return paths.filter(path -> path.toString().endsWith(UNFINISHED)).toList();
        }
    }

    private void finish(Path file) throws IOException {
        flush(file);
        String name = file.getFileName().toString().replace(UNFINISHED, "parquet");
        Files.move(file, file.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE);
        for (Path up = file.getParent(); up != null && up.startsWith(folder); up = up.getParent()) {
            flush(up);
        }
    }

    private static void flush(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
