package waypost.cli.sql;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.cli.terminal.Terminal;
import waypost.cli.terminal.Text;
import waypost.core.json.Json;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.Catalog;
import waypost.management.text.CsvOutput;

/** Prints a result, for people or for programs. */
final class Printer {
    /** A table's columns can be aligned only once all its rows are in memory. */
    private static final int MAX_TABLE_ROWS = 1000;

    private final Terminal terminal;

    Printer(Terminal terminal) {
        this.terminal = terminal;
    }

    void csv(Warehouse.Rows rows) {
        try (CsvOutput csv = new CsvOutput(terminal.out())) {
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
            terminal.say(Json.write(object));
        });
    }

    void typedJson(Source.Typed result) {
        // DuckDB's driver passes a time in an array or a map through the default zone, which may skip an hour.
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        try {
            result.exports().json(result.sql(), row -> {
                terminal.say(row);
                return !terminal.out().checkError();
            });
        } finally {
            TimeZone.setDefault(usual);
        }
    }

    void table(Warehouse.Rows rows) {
        List<List<String>> lines = Stream.concat(
                        Stream.<List<@Nullable String>>of(new ArrayList<>(rows.columns())),
                        rows.stream().limit(MAX_TABLE_ROWS + 1))
                .map(row -> row.stream().map(Printer::shown).toList())
                .toList();
        int[] widths = new int[rows.columns().size()];
        lines.forEach(line -> Arrays.setAll(widths, i -> Math.max(widths[i], Text.width(line.get(i)))));
        lines.stream()
                .limit(MAX_TABLE_ROWS + 1)
                .forEach(line -> terminal.say(IntStream.range(0, widths.length)
                        .mapToObj(i -> Text.padded(line.get(i), widths[i]))
                        .collect(Collectors.joining("  "))
                        .stripTrailing()));
        int count = lines.size() - 1;
        terminal.say(
                count > MAX_TABLE_ROWS
                        ? "(the first 1,000 rows; --csv and --json give them all)"
                        : "(" + Text.count(count, "row") + ")");
    }

    void catalog(Catalog catalog) {
        terminal.say("Tables");
        List<Catalog.View> views = new ArrayList<>(catalog.views());
        Collections.rotate(views, catalog.viewsForAnalysts().size());
        views.forEach(view -> terminal.out()
                .printf(
                        "  %s: %s%n    %s%n",
                        view.name(), view.about(), view.columns().replace(" ", ", ")));
        terminal.say("Queries for --named");
        catalog.queries()
                .forEach(name -> terminal.out()
                        .printf(
                                "  %-20s %s%n",
                                name, catalog.query(name).orElseThrow().about()));
    }

    /** Stops once nobody reads, as after {@code | head}. */
    private Stream<List<@Nullable String>> whileRead(Warehouse.Rows rows) {
        return rows.stream().takeWhile(_ -> !terminal.out().checkError());
    }

    /** Made safe before it is measured, so that an escape cannot push a column aside. */
    private static String shown(@Nullable String value) {
        return value == null ? "NULL" : Text.safe(value);
    }
}
