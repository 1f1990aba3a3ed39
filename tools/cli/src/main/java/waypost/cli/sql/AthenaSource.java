package waypost.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static waypost.core.storage.Warehouse.literal;
import static waypost.embedded.duckdb.DuckExports.quoted;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.DuckExports;

/** Athena, within the analyst's role. Closing it deletes the tables that were added. */
public final class AthenaSource implements Source, AutoCloseable {
    /** The Glue table of all added rows, which lies under {@link #TABLES}. */
    static final String ROWS_TABLE = "analyst_rows";

    private static final String TABLES = "athena-results/analysts/tables/";

    /** Athena reads one compressed file on one thread, so a large table is several. */
    private static final int PART_BYTES = 32 << 20;

    private final Warehouse athena;
    private final ObjectStore objects;
    private final DuckExports local;
    private final List<String> definitions = new ArrayList<>();
    private final List<String> uploaded = new ArrayList<>();

    public AthenaSource(Warehouse athena, ObjectStore objects, DuckExports local) {
        this.athena = athena;
        this.objects = objects;
        this.local = local;
    }

    @Override
    public void addTable(String name, List<String> columns, DuckExports.TextRows rows) {
        String upload = Tokens.random(20);
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        rows.forEach(row -> {
            part.writeBytes((Json.write(Map.of("cells", row)) + "\n").getBytes(UTF_8));
            if (part.size() >= PART_BYTES) {
                send(upload, part);
            }
        });
        send(upload, part);
        definitions.add("%s(%s) AS (SELECT %s FROM %s WHERE upload = %s)"
                .formatted(
                        quoted(name),
                        each(columns, i -> quoted(columns.get(i))),
                        each(columns, i -> "cells[" + (i + 1) + "]"),
                        ROWS_TABLE,
                        literal(upload)));
    }

    @Override
    public Warehouse.Rows text(String sql) {
        return athena.query(new QueryText(sql).with(definitions), List.of());
    }

    /**
     * Athena's result is text, so two queries that read no data first ask for its names and types. UNLOAD would keep the
     * types, but not the order of the rows, and it writes no file for an empty result.
     */
    @Override
    public Typed typed(String sql) {
        QueryText query = new QueryText(sql);
        String noRows = "SELECT * FROM (" + query.bare() + ") LIMIT 0";
        List<String> names;
        try (Warehouse.Rows rows = text(noRows)) {
            names = DuckExports.distinct(rows.columns());
        }
        List<String> numbered =
                IntStream.range(0, names.size()).mapToObj(i -> "c" + i).toList();
        String alias = "AS result(" + String.join(", ", numbered) + ")";
        List<AthenaType> types;
        try (Warehouse.Rows rows = text("SELECT %s FROM (%s) %s"
                .formatted(each(names, i -> "typeof(arbitrary(" + numbered.get(i) + "))"), noRows, alias))) {
            types = rows.stream().findFirst().orElseThrow().stream()
                    .map(type -> new AthenaType(requireNonNull(type)))
                    .toList();
        }
        String asText = types.stream().allMatch(AthenaType::printsPlainly)
                ? query.bare()
                : "SELECT %s FROM (%s) %s"
                        .formatted(each(names, i -> types.get(i).toText(numbered.get(i))), query.keepingOrder(), alias);
        String table = Tokens.id("result");
        try (Warehouse.Rows rows = text(asText)) {
            local.addTable(table, numbered, rows.stream()::forEachOrdered);
        }
        String columns =
                each(names, i -> types.get(i).fromText(table + "." + numbered.get(i)) + " AS " + quoted(names.get(i)));
        return new Typed(local, "SELECT " + columns + " FROM " + table);
    }

    @Override
    public void close() {
        uploaded.forEach(key -> objects.delete(Bucket.WAREHOUSE, key));
    }

    private void send(String upload, ByteArrayOutputStream part) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            part.writeTo(gzip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        part.reset();
        String key = TABLES + upload + "/" + uploaded.size() + ".json.gz";
        objects.put(Bucket.WAREHOUSE, key, packed.toByteArray());
        uploaded.add(key);
    }

    private static String each(List<String> columns, IntFunction<String> byIndex) {
        return IntStream.range(0, columns.size()).mapToObj(byIndex).collect(Collectors.joining(", "));
    }
}
