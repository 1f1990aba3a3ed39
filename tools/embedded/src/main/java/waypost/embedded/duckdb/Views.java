package waypost.embedded.duckdb;

import static waypost.core.storage.Warehouse.literal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.storage.StorageException;

/** The statements that make the catalog's tables and views out of a folder's files, as they are now. */
final class Views {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Set<String> ASKING_ABOUT_TABLES = Set.of("show", "information_schema");

    private final Catalog catalog;
    private final Path folder;

    Views(Catalog catalog, Path folder) {
        this.catalog = catalog;
        this.folder = folder;
    }

    /** Defines only the tables and views that the query names, since defining a table lists all its files. */
    List<String> neededBy(String sql) {
        Set<String> named = new HashSet<>(words(sql));
        boolean all = !Collections.disjoint(named, ASKING_ABOUT_TABLES);
        List<String> statements = new ArrayList<>();
        for (Catalog.View view : catalog.views().reversed()) {
            if (all || named.contains(view.name())) {
                String select = view.sql();
                named.addAll(words(select));
                statements.addFirst(create(view.name(), select));
            }
        }
        for (Catalog.Table table : catalog.tables()) {
            if (all || named.contains(table.name())) {
                statements.addFirst(create(table.name(), select(table)));
            }
        }
        return statements;
    }

    /** A pattern that matches just this path. */
    static String asPattern(Path path) {
        return path.toString().replaceAll("[\\[*?]", "[$0]");
    }

    private static List<String> words(String sql) {
        return WORD.matcher(sql.toLowerCase(Locale.ROOT))
                .results()
                .map(word -> word.group())
                .toList();
    }

    private static String create(String name, String select) {
        return "CREATE TEMP VIEW " + name + " AS " + select;
    }

    private String select(Catalog.Table table) {
        String ending = table.format() == Catalog.Format.JSON ? ".json.gz" : ".parquet";
        String patterns = folders(table).stream()
                .filter(under -> holdsFile(under, ending))
                .map(under -> literal(asPattern(under) + "/**/*" + ending))
                .collect(Collectors.joining(", "));
        String source = switch (table.format()) {
            case JSON ->
                "read_json([%s], format = 'newline_delimited', columns = {%s}, hive_partitioning = false, filename = true)"
                        .formatted(patterns, each(table, "%s: '%s'"));
            case PARQUET -> "read_parquet([%s], hive_partitioning = false, filename = true)".formatted(patterns);
        };
        if (patterns.isEmpty()) {
            // DuckDB treats a pattern that matches no file as an error.
            source = "(SELECT %s, '' AS filename WHERE false)".formatted(each(table, "CAST(NULL AS %2$s) AS %1$s"));
        }
        return "SELECT %s%s FROM %s".formatted(each(table, "%s"), partitionColumns(table), source);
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

    private List<Path> folders(Catalog.Table table) {
        Path root = folder.resolve(table.prefix());
        if (!table.openDaysOnly()) {
            return List.of(root);
        }
        return children(root).stream().filter(day -> !isClosed(day)).toList();
    }

    private boolean isClosed(Path dayFolder) {
        String day = dayFolder.getFileName().toString().replace("day=", "");
        return Files.exists(folder.resolve("closed-days/" + day + ".json.gz"));
    }

    private static boolean holdsFile(Path under, String ending) {
        return children(under).stream()
                .anyMatch(path -> Files.isDirectory(path)
                        ? holdsFile(path, ending)
                        : path.toString().endsWith(ending));
    }

    private static List<Path> children(Path parent) {
        try (Stream<Path> paths = Files.list(parent)) {
            return paths.sorted().toList();
        } catch (NoSuchFileException absent) {
            return List.of();
        } catch (IOException e) {
            throw new StorageException("cannot list " + parent, e);
        }
    }
}
