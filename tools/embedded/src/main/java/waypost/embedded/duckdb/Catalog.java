package waypost.embedded.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import waypost.core.json.Json;

/**
 * The warehouse's tables, views and named queries, as {@code infra/athena/} defines them. DuckDB reads them from here,
 * and {@code infra/warehouse.yaml} is generated from here.
 *
 * @param columns every column once: a name means the same wherever it appears
 * @param views each after those that it reads
 */
public record Catalog(List<Column> columns, List<Table> tables, List<View> views, List<String> queries) {
    public static final Catalog SHIPPED = Json.read(resource("catalog.json"), Catalog.class);

    /** {@code type} is Hive's name for it, as in Glue. */
    public record Column(String name, String type, String about) {}

    public enum Format {
        JSON,
        PARQUET
    }

    /**
     * @param partitioning the folders under the prefix, with {@code ${NAME}} for each partition column
     * @param columns as {@link #columnsNamed} reads them
     */
    public record Table(String name, String about, String prefix, String partitioning, Format format, String columns) {
        private static final Pattern PARTITION = Pattern.compile("\\$\\{(\\w+)}");

        public List<String> partitions() {
            return PARTITION
                    .matcher(partitioning)
                    .results()
                    .map(match -> match.group(1))
                    .toList();
        }

        /** Whether each day has a folder {@code day=DAY} right under the prefix. */
        boolean isByDay() {
            return partitioning.startsWith("day=${day}/");
        }

        /** Matches the folders, with a group for each partition column. */
        String partitionPattern() {
            return PARTITION.matcher(partitioning).replaceAll("([^/]+)");
        }
    }

    /** With {@code openDaysOnly}, closed days may be left out. Athena reads the last week; DuckDB sees which are open. */
    public record View(String name, String about, boolean openDaysOnly, String columns) {
        public String sql() {
            return Script.read("views/" + name).sql();
        }
    }

    /** A file of SQL, whose opening comment says what it is for. */
    public record Script(String about, String sql) {
        private static Script read(String path) {
            List<String> lines = resource(path + ".sql").lines().toList();
            return new Script(
                    lines.stream()
                            .takeWhile(line -> line.startsWith("--"))
                            .map(line -> line.substring(2).strip())
                            .collect(Collectors.joining(" ")),
                    lines.stream().dropWhile(line -> line.startsWith("--")).collect(Collectors.joining("\n")));
        }
    }

    /** Takes names between spaces. {@code NAME:TYPE} is a column that a file holds in another type. */
    public List<Column> columnsNamed(String names) {
        return Arrays.stream(names.split(" "))
                .map(entry -> {
                    String[] parts = entry.split(":");
                    Column column = columns.stream()
                            .filter(known -> known.name().equals(parts[0]))
                            .findFirst()
                            .orElseThrow(() -> new IllegalStateException("the catalog has no column " + entry));
                    return parts.length == 1 ? column : new Column(column.name(), parts[1], column.about());
                })
                .toList();
    }

    /** The views before {@code taps} are only what it is made of. */
    public List<View> viewsForAnalysts() {
        return views.stream().dropWhile(view -> !view.name().equals("taps")).toList();
    }

    public Optional<Script> query(String name) {
        return queries.contains(name) ? Optional.of(Script.read("queries/" + name)) : Optional.empty();
    }

    static String resource(String path) {
        try (InputStream in = Catalog.class.getResourceAsStream("/waypost/athena/" + path)) {
            return new String(requireNonNull(in, path).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
