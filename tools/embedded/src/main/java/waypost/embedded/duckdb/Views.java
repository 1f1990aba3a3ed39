package waypost.embedded.duckdb;

import static waypost.core.storage.Warehouse.literal;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import waypost.core.storage.Warehouse;

/** Makes the catalog's tables and views out of a folder's files, as they are when a query starts. */
final class Views {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Set<String> ASKING_ABOUT_TABLES = Set.of("show", "information_schema");

    /** The table whose files the catalog's SQL tells apart by Athena's hidden column. */
    private static final String WITH_PATH = CurrentLog.BATCHES;

    private final Catalog catalog;
    private final TableFiles files;
    private final QueriedDays queriedDays;
    private final BatchBundles bundles;

    Views(Catalog catalog, TableFiles files, QueriedDays queriedDays, BatchBundles bundles) {
        this.catalog = catalog;
        this.files = files;
        this.queriedDays = queriedDays;
        this.bundles = bundles;
    }

    /** Defines only the tables that the query names, over only the days that it asks for, since that lists files. */
    void define(Connection connection, String sql, List<String> parameters) throws SQLException, IOException {
        Set<String> words = words(sql);
        Set<String> named = new HashSet<>(words);
        boolean all = !Collections.disjoint(words, ASKING_ABOUT_TABLES);
        List<Catalog.View> views = new ArrayList<>();
        for (Catalog.View view : catalog.views().reversed()) {
            if (all || named.contains(view.name())) {
                named.addAll(words(view.sql()));
                views.addFirst(view);
            }
        }
        List<Catalog.Table> tables = catalog.tables().stream()
                .filter(table -> all || named.contains(table.name()))
                .toList();
        for (Catalog.Table table : tables) {
            create(connection, table.name(), table.isByDay() ? standIn(table) : select(table, files.all(table)));
        }
        for (Catalog.View view : views) {
            create(connection, view.name(), view.sql() + (view.openDaysOnly() ? onlyOpenDays() : ""));
        }

        List<Catalog.Table> byDay =
                tables.stream().filter(Catalog.Table::isByDay).toList();
        if (byDay.isEmpty()) {
            return;
        }
        QueriedDays.Plan plan = queriedDays.plan(connection, sql, parameters);
        CurrentLog log = new CurrentLog(files);
        // A query that names a table behind the click log's views is shown all its files, as on Athena.
        boolean throughViews = Collections.disjoint(words, CurrentLog.TABLES);
        for (Catalog.Table table : byDay) {
            List<String> days = plan.daysRead(table.name(), files.days(table.prefix()));
            Function<List<Path>, String> ofFiles = paths ->
                    select(table, paths.stream().map(TableFiles::asPattern).toList());
            if (!throughViews || !CurrentLog.TABLES.contains(table.name())) {
                create(connection, table.name(), select(table, files.of(table, days)));
            } else if (table.name().equals(CurrentLog.BATCHES) && !words.contains(CurrentLog.VIEW)) {
                create(connection, table.name(), bundles.select(connection, log.files(table, days), ofFiles));
            } else {
                create(connection, table.name(), ofFiles.apply(log.files(table, days)));
            }
        }
    }

    private static Set<String> words(String sql) {
        return WORD.matcher(sql.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .collect(Collectors.toSet());
    }

    private static void create(Connection connection, String name, String select) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE OR REPLACE TEMP VIEW " + name + " AS " + select);
        }
    }

    /** DuckDB carries a range over a join to another table, but not a list, so this gives both. */
    private String onlyOpenDays() {
        List<String> open = files.openDays();
        return open.isEmpty()
                ? "\nWHERE false"
                : "\nWHERE day >= %s AND day IN (%s)".formatted(literal(open.getFirst()), literals(open));
    }

    private String standIn(Catalog.Table table) throws IOException {
        String others = table.partitions().stream()
                .skip(1)
                .map(name -> ", " + name + ": 'string'")
                .collect(Collectors.joining());
        String path = table.name().equals(WITH_PATH) ? ", \"$path\": 'string'" : "";
        String columns = each(table, "%s") + ", " + String.join(", ", table.partitions());
        return "SELECT %s%s FROM %s"
                .formatted(
                        columns,
                        path.isEmpty() ? "" : ", \"$path\"",
                        queriedDays.standIn(table.name(), each(table, "%s: '%s'") + others + path));
    }

    /** Columns are matched by name, and one that a file lacks is null. */
    private String select(Catalog.Table table, List<String> patterns) {
        String source = switch (table.format()) {
            case JSON ->
                "read_json([%s], format = 'newline_delimited', columns = {%s}, hive_partitioning = false, filename = true)"
                        .formatted(literals(patterns), each(table, "%s: '%s'"));
            case PARQUET ->
                "read_parquet([%s], schema = MAP {%s}, hive_partitioning = false, filename = true)"
                        .formatted(
                                literals(patterns),
                                each(table, "'%s': {name: '%1$s', type: '%2$s', default_value: NULL}"));
        };
        if (patterns.isEmpty()) {
            // DuckDB treats a pattern that matches no file as an error.
            source = "(SELECT %s, '' AS filename WHERE false)".formatted(each(table, "CAST(NULL AS %2$s) AS %1$s"));
        }
        String path = table.name().equals(WITH_PATH) ? ", filename AS \"$path\"" : "";
        return "SELECT %s%s%s FROM %s".formatted(each(table, "%s"), partitionColumns(table), path, source);
    }

    /** DuckDB tests a condition on a partition column against each file's name, and opens only the files that pass. */
    private static String partitionColumns(Catalog.Table table) {
        String pattern = literal(".*/" + table.prefix() + table.partitionPattern());
        List<String> names = table.partitions();
        return IntStream.range(0, names.size())
                .mapToObj(i -> ", regexp_extract(filename, %s, %d) AS %s".formatted(pattern, i + 1, names.get(i)))
                .collect(Collectors.joining());
    }

    private String each(Catalog.Table table, String nameAndType) {
        return catalog.columnsNamed(table.columns()).stream()
                .map(column -> nameAndType.formatted(
                        column.name(),
                        column.type()
                                .replaceAll("array<(\\w+)>", "$1[]")
                                .replace('<', '(')
                                .replace('>', ')')))
                .collect(Collectors.joining(", "));
    }

    static String literals(List<String> texts) {
        return texts.stream().map(Warehouse::literal).collect(Collectors.joining(", "));
    }
}
