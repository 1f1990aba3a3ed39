package waypost.storage;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL over {@link Bucket#WAREHOUSE}: Athena on AWS, DuckDB locally. Any call may throw {@link StorageException}. */
public interface Warehouse {
    /** A result, read as it is consumed. Values are text, as Athena gives them. */
    interface Rows extends AutoCloseable {
        List<String> columns();

        Stream<List<@Nullable String>> stream();

        @Override
        void close();
    }

    /** Runs a query in Trino's dialect, with one parameter for each {@code ?}. */
    Rows query(String sql, List<String> parameters);

    /** Writes a query's result as Parquet files under a prefix that holds nothing yet. */
    void unload(String sql, String prefix);
}
