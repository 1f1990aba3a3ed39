package waypost.system.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.cli.sql.AthenaSource;
import waypost.cli.sql.Source;
import waypost.core.storage.Bucket;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.DuckExports;
import waypost.embedded.duckdb.DuckWarehouse;
import waypost.system.support.simulation.WarehouseBackend;
import waypost.system.support.warehouse.Glue;
import waypost.system.support.warehouse.Trino;

/** Runs what {@code waypost sql} sends to Athena on Trino, with the template's table for analysts' files. */
@Tag("heavy")
class AnalystOnTrinoTest {
    private static final int ROWS = 20_000;

    private record OnTrino(Trino trino) implements Warehouse {
        @Override
        public Rows query(String sql, List<String> parameters) {
            return trino.query(sql, parameters);
        }

        @Override
        public void unload(String sql, String prefix, @Nullable String partitionColumn) {
            throw new UnsupportedOperationException();
        }
    }

    @Test
    void filesJoinAndResultsKeepTheirTypes(@TempDir Path server, @TempDir Path data, @TempDir Path scratch)
            throws Exception {
        String prefix = System.getenv("WAYPOST_TRINO");
        assumeTrue(prefix != null, "WAYPOST_TRINO names no installation of Trino");
        try (Trino trino = new Trino(Path.of(prefix), server);
                WarehouseBackend backend = new WarehouseBackend(data);
                DuckWarehouse duck = new DuckWarehouse(scratch.resolve("empty"), scratch)) {
            trino.execute("CREATE SCHEMA waypost");
            for (String table : new Glue().tables(backend.bucket())) {
                if (table.startsWith("CREATE TABLE analyst_rows ")) {
                    trino.execute(table);
                }
            }
            try (AthenaSource source = new AthenaSource(new OnTrino(trino), backend.objects(), new DuckExports(duck))) {
                checkTypes(source);
                checkFiles(source);
                assertThat(backend.objects().list(Bucket.WAREHOUSE, "athena-results/"))
                        .hasSize(2);
            }
            assertThat(backend.objects().list(Bucket.WAREHOUSE, "athena-results/"))
                    .isEmpty();
        }
    }

    private static void checkTypes(Source source) {
        assertThat(json(source, """
                SELECT count(*) AS n, 1.50 AS n, true AS yes, NULL AS nothing, ARRAY['a, b', NULL] AS tags,
                  MAP(ARRAY['at'], ARRAY[ARRAY[TIMESTAMP '2026-03-08 02:30:00']]) AS times, DATE '2026-03-01' AS on_day,
                  TIMESTAMP '2026-03-01 10:00:00.12 Asia/Kolkata' AS zoned, CAST(ROW(1) AS ROW(x int)) AS pair, 25e-1 AS d
                LIMIT 1; -- all kinds""")).containsExactly("""
                {"n":1,"n_2":1.50,"yes":true,"nothing":null,"tags":["a, b",null],\
                "times":{"at":["2026-03-08T02:30:00Z"]},"on_day":"2026-03-01","zoned":"2026-03-01T04:30:00.120Z",\
                "pair":{"x":1},"d":2.5}""");
        assertThat(json(source, "SELECT 1 AS n WHERE false")).isEmpty();
    }

    private static void checkFiles(Source source) {
        source.addTable("people", List.of("id", "phone", "शहर"), action -> {
            action.accept(Arrays.asList("1", "09876543210", "x'); \"--\"\n{[मुंबई"));
            action.accept(Arrays.asList("2", null, "[1, 2]"));
        });
        source.addTable(
                "many", List.of("id"), action -> IntStream.range(0, ROWS).forEach(i -> action.accept(List.of("" + i))));

        assertThat(json(source, """
                -- A query with a WITH of its own.
                with joined AS (SELECT * FROM people JOIN many USING (id)) SELECT * FROM joined ORDER BY id"""))
                .containsExactly(
                        "{\"id\":\"1\",\"phone\":\"09876543210\",\"शहर\":\"x'); \\\"--\\\"\\n{[मुंबई\"}",
                        "{\"id\":\"2\",\"phone\":null,\"शहर\":\"[1, 2]\"}");
        try (Warehouse.Rows rows = source.text("WITH one AS (SELECT 1) SELECT count(*) FROM many, one")) {
            assertThat(rows.stream()).containsExactly(List.of("" + ROWS));
        }
        assertThat(json(source, "SELECT ARRAY[CAST(id AS int)] AS ids FROM many ORDER BY CAST(id AS int) DESC"))
                .isEqualTo(IntStream.range(0, ROWS)
                        .mapToObj(i -> "{\"ids\":[" + (ROWS - 1 - i) + "]}")
                        .toList());
    }

    private static List<String> json(Source source, String sql) {
        List<String> rows = new ArrayList<>();
        Source.Typed result = source.typed(sql);
        result.exports().json(result.sql(), rows::add);
        return rows;
    }
}
