package waypost.cli.sql;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.csv.CsvOutput;
import waypost.duckdb.Catalog;
import waypost.json.Json;
import waypost.storage.Warehouse;

/** Prints a result, for people or for programs. */
final class Printer {
    /** A table's columns can be aligned only once all its rows are in memory. */
    private static final int MAX_TABLE_ROWS = 1000;

    private final PrintStream out;

    Printer(PrintStream out) {
        this.out = out;
    }

    void csv(Warehouse.Rows rows) {
        try (CsvOutput csv = new CsvOutput(out)) {
            csv.row(rows.columns());
            whileRead(rows).forEach(csv::row);
        }
    }

    void json(Warehouse.Rows rows) {
        List<String> names = rows.columns();
        whileRead(rows).forEach(row -> {
            Map<String, @Nullable String> object = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                object.put(object.containsKey(names.get(i)) ? names.get(i) + "_" + (i + 1) : names.get(i), row.get(i));
            }
            out.println(Json.write(object));
        });
    }

    void table(Warehouse.Rows rows) {
        List<List<String>> lines = Stream.concat(
                        Stream.<List<@Nullable String>>of(new ArrayList<>(rows.columns())),
                        rows.stream().limit(MAX_TABLE_ROWS + 1))
                .map(row -> row.stream().map(Printer::shown).toList())
                .toList();
        int[] widths = new int[rows.columns().size()];
        lines.forEach(line ->
                Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length())));
        lines.stream()
                .limit(MAX_TABLE_ROWS + 1)
                .forEach(line -> out.println(IntStream.range(0, widths.length)
                        .mapToObj(i ->
                                line.get(i) + " ".repeat(widths[i] - line.get(i).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing()));
        int count = lines.size() - 1;
        out.println(
                count > MAX_TABLE_ROWS
                        ? "(the first 1,000 rows; --csv and --json give them all)"
                        : "(" + count + (count == 1 ? " row)" : " rows)"));
    }

    void catalog(Catalog catalog) {
        out.println("Tables");
        catalog.views()
                .forEach(view -> out.printf(
                        "  %s: %s%n    %s%n",
                        view.name(), view.about(), view.columns().replace(" ", ", ")));
        out.println("Queries for --named");
        catalog.queries()
                .forEach(name -> out.printf(
                        "  %-20s %s%n", name, catalog.query(name).orElseThrow().about()));
    }

    /** Stops once nobody reads, as after {@code | head}. */
    private Stream<List<@Nullable String>> whileRead(Warehouse.Rows rows) {
        return rows.stream().takeWhile(_ -> !out.checkError());
    }

    /** An agent or a referrer is a stranger's text, and must not steer the terminal. */
    private static String shown(@Nullable String value) {
        return value == null ? "NULL" : value.replaceAll("\\p{Cc}", "\uFFFD");
    }
}
