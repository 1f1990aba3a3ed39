package waypost.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Items in columns. On a terminal the longest prose is cut to fit; a pipe gets it whole. */
public final class Table {
    private static final String GAP = "  ";
    private static final int NARROWEST = 16;
    /** What people copy into the next command, and so is never cut. */
    private static final Pattern WHOLE = Pattern.compile("id|.*Id|shortUrl|domain|value|at|.*At");

    private final Terminal terminal;
    private final List<String> fields;
    private final int[] widths;
    private final boolean[] numeric;
    private boolean begun;

    /** A field may be a path such as {@code report/clicks}. */
    public Table(Terminal terminal, List<String> fields) {
        this.terminal = terminal;
        this.fields = fields;
        this.widths = new int[fields.size()];
        this.numeric = new boolean[fields.size()];
    }

    /** The first items set the columns' widths, so a list of any length can be printed as it arrives. */
    public void print(List<JsonNode> items) {
        if (!begun && !items.isEmpty()) {
            begun = true;
            measure(items);
            terminal.screen().ifPresent(screen -> fit(screen.columns()));
            terminal.heading(line(this::header));
        }
        items.forEach(item -> terminal.say(line(column -> cell(item, column))));
    }

    private void measure(List<JsonNode> items) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Text.width(header(column));
            for (JsonNode item : items) {
                widths[column] = Math.max(widths[column], Text.width(cell(item, column)));
                numeric[column] |= item.at("/" + fields.get(column)).isNumber();
            }
        }
    }

    private void fit(int columns) {
        int[] prose = IntStream.range(0, widths.length).filter(this::isProse).toArray();
        for (int over = IntStream.of(widths).sum() + GAP.length() * (widths.length - 1) - columns; over > 0; over--) {
            IntStream.of(prose)
                    .boxed()
                    .max(Comparator.comparingInt(column -> widths[column]))
                    .filter(widest -> widths[widest] > NARROWEST)
                    .ifPresent(widest -> widths[widest]--);
        }
    }

    private String line(IntFunction<String> cells) {
        StringJoiner line = new StringJoiner(GAP);
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.apply(column);
            if (terminal.screen().isPresent() && isProse(column)) {
                cell = Text.cut(cell, widths[column]);
            }
            line.add(numeric[column] ? Text.toRight(cell, widths[column]) : Text.padded(cell, widths[column]));
        }
        return line.toString().stripTrailing();
    }

    private boolean isProse(int column) {
        return !numeric[column] && !WHOLE.matcher(name(column)).matches();
    }

    private String header(int column) {
        return Wording.label(name(column)).toUpperCase(Locale.ROOT);
    }

    private String cell(JsonNode item, int column) {
        return Wording.value(name(column), item.at("/" + fields.get(column)));
    }

    private String name(int column) {
        return fields.get(column).substring(fields.get(column).lastIndexOf('/') + 1);
    }
}
