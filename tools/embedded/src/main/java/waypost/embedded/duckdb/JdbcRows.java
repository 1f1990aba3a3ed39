package waypost.embedded.duckdb;

import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.StorageException;
import waypost.core.storage.Warehouse;

/** A JDBC result with its values spelled as Athena spells them. Closing it closes its connection. */
public final class JdbcRows implements Warehouse.Rows {
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    private final Connection connection;
    private final ResultSet results;
    private final List<String> columns = new ArrayList<>();
    private final List<Integer> types = new ArrayList<>();

    public JdbcRows(Connection connection, ResultSet results) throws SQLException {
        this.connection = connection;
        this.results = results;
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
            columns.add(results.getMetaData().getColumnLabel(column));
            types.add(results.getMetaData().getColumnType(column));
        }
    }

    @Override
    public List<String> columns() {
        return List.copyOf(columns);
    }

    @Override
    public Stream<List<@Nullable String>> stream() {
        return Stream.generate(this::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }

    @Override
    public void close() {
        try (connection) {
            results.close();
        } catch (SQLException e) {
            throw new StorageException("cannot close a result", e);
        }
    }

    private Optional<List<@Nullable String>> next() {
        try {
            if (!results.next()) {
                return Optional.empty();
            }
            List<@Nullable String> row = new ArrayList<>(types.size());
            for (int column = 1; column <= types.size(); column++) {
                Object value = results.getObject(column);
                row.add(value == null ? null : text(types.get(column - 1) == Types.TIMESTAMP ? time(column) : value));
            }
            return Optional.of(row);
        } catch (SQLException e) {
            throw new StorageException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Read as text, since {@code java.sql.Timestamp} would pass it through this machine's time zone. */
    private LocalDateTime time(int column) throws SQLException {
        return results.isWrapperFor(org.duckdb.DuckDBResultSet.class)
                ? results.getObject(column, LocalDateTime.class)
                : LocalDateTime.parse(results.getString(column).replace(' ', 'T'));
    }

    private static String text(Object value) throws SQLException {
        return switch (value) {
            case LocalDateTime time -> TIMESTAMP.format(time);
            case Array array -> Arrays.toString((Object[]) array.getArray());
            case java.math.BigDecimal number -> number.toPlainString();
            default -> value.toString();
        };
    }
}
