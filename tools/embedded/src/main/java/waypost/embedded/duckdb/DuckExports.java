package waypost.embedded.duckdb;

import static waypost.core.storage.Warehouse.literal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tokens;

/** What analysts need beyond rows of text: tables of their own, and results that keep their types. */
public final class DuckExports {
    /** Clients of any version since 1.0 open a database file of this one. */
    private static final String STORAGE_VERSION = "v1.0.0";

    /** Hands over its rows one by one, and only once. */
    public interface TextRows {
        void forEach(Consumer<List<@Nullable String>> action);
    }

    private interface Work {
        void on(Connection connection) throws SQLException, IOException;
    }

    private final DuckWarehouse warehouse;

    public DuckExports(DuckWarehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** A name as both engines quote it. */
    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A name that is taken gets its column's number. */
    public static List<String> distinct(List<String> names) {
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String free = name;
            while (distinct.stream().anyMatch(free::equalsIgnoreCase)) {
                free += "_" + (distinct.size() + 1);
            }
            distinct.add(free);
        }
        return distinct;
    }

    /** Adds a table of text, which lasts until the warehouse is closed. */
    public void addTable(String name, List<String> columns, TextRows rows) {
        String typed =
                columns.stream().map(column -> quoted(column) + " VARCHAR").collect(Collectors.joining(", "));
        run("", connection -> {
            execute(connection, "CREATE TABLE %s (%s)".formatted(quoted(name), typed));
            try (DuckDBAppender table =
                    connection.unwrap(DuckDBConnection.class).createAppender(name)) {
                rows.forEach(row -> append(table, row));
                table.flush();
            }
        });
    }

    /** Gives each row as a JSON object, for as long as the reader answers true. */
    public void json(String sql, Predicate<String> reader) {
        run(sql, connection -> {
            try (ResultSet rows = DuckWarehouse.execute(connection, sql, List.of())) {
                List<String> names = names(rows.getMetaData());
                boolean wanted = true;
                while (wanted && rows.next()) {
                    wanted = reader.test(TypedJson.row(names, rows));
                }
            }
        });
    }

    /** The query may not end in a semicolon. */
    public void parquet(String sql, Path target) {
        run(sql, connection -> {
            Path file = newFile();
            execute(
                    connection,
                    "COPY (SELECT %s FROM (\n%s\n)) TO %s (FORMAT parquet, COMPRESSION zstd)"
                            .formatted(parquetColumns(connection, sql), sql, literal(file.toString())));
            Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
        });
    }

    /** Writes a database file with a table for each view. */
    public void database(List<String> views, Path target) {
        run(String.join(" ", views), connection -> {
            Path file = newFile();
            execute(
                    connection,
                    "ATTACH %s AS copied (STORAGE_VERSION %s)"
                            .formatted(literal(file.toString()), literal(STORAGE_VERSION)));
            for (String view : views) {
                execute(connection, "CREATE TABLE copied.%s AS FROM %<s".formatted(quoted(view)));
            }
            execute(connection, "CHECKPOINT copied; DETACH copied");
            Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
        });
    }

    /** DuckDB's sums have 128 bits, which it would write as floating point. Athena's have 64. */
    private static String parquetColumns(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            ResultSetMetaData result = statement.getMetaData();
            List<String> columns = new ArrayList<>();
            for (String name : names(result)) {
                int number = columns.size() + 1;
                String value = result.getColumnTypeName(number).equals("HUGEINT") ? "CAST(#%d AS BIGINT)" : "#%d";
                columns.add(value.formatted(number) + " AS " + quoted(name));
            }
            return String.join(", ", columns);
        }
    }

    private static List<String> names(ResultSetMetaData result) throws SQLException {
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= result.getColumnCount(); column++) {
            names.add(result.getColumnLabel(column));
        }
        return distinct(names);
    }

    private Path newFile() throws IOException {
        return Files.createDirectories(warehouse.exportFolder()).resolve(Tokens.id("export"));
    }

    private void run(String sql, Work work) {
        try (Connection connection = warehouse.connectFor(sql)) {
            work.on(connection);
        } catch (SQLException | IOException e) {
            throw new StorageException(String.valueOf(e.getMessage()), e);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void append(DuckDBAppender table, List<@Nullable String> row) {
        try {
            table.beginRow();
            for (String cell : row) {
                table.append(cell);
            }
            table.endRow();
        } catch (SQLException e) {
            throw new StorageException(String.valueOf(e.getMessage()), e);
        }
    }
}
