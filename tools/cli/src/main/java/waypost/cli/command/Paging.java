package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Table;
import waypost.cli.terminal.Terminal;

/** The options of a list, and the printing of one. It holds one page at a time. */
public final class Paging {
    private static final int MAX_PAGE = 1000;

    @Option(names = "--limit", paramLabel = "N", order = 900, description = "How many to list. Default: 50.")
    private int limit = 50;

    @Option(names = "--all", order = 901, description = "List them all.")
    private boolean all;

    @Option(
            names = "--cursor",
            paramLabel = "CURSOR",
            order = 902,
            description = "Go on from the nextCursor of an earlier --json.")
    private @Nullable String cursor;

    private int pageSize = MAX_PAGE;

    /** For a list that gives all its fields only on pages of up to so many items. */
    public Paging inPagesOf(int items) {
        pageSize = items;
        return this;
    }

    /** Gives the number of items. */
    public long print(Output output, ApiCall list, String plural, String... fields) {
        return print(output, list, plural, UnaryOperator.identity(), fields);
    }

    /** For a table whose rows are worked out from the items. JSON has the items as they are. */
    public long print(Output output, ApiCall list, String plural, UnaryOperator<JsonNode> row, String... fields) {
        if (limit < 1) {
            throw Failure.invalid("--limit takes a number from 1 up.");
        }
        Terminal terminal = output.terminal();
        Table table = new Table(terminal, List.of(fields));
        long listed = 0;
        String next = cursor;
        Set<String> warnings = new LinkedHashSet<>();
        // A search may give a short or empty page before its end, so only the cursor says when to stop.
        do {
            long wanted = all ? pageSize : Math.min(pageSize, limit - listed);
            JsonNode page = list.query("limit", wanted).query("cursor", next).send();
            List<JsonNode> items = page.path("items").valueStream().toList();
            if (output.json()) {
                for (int i = 0; i < items.size(); i++) {
                    terminal.say((listed + i == 0 ? "{\"items\":[" : ",") + items.get(i));
                }
            } else {
                table.print(items.stream().map(row).toList());
            }
            // This loop goes on with a search that was cut short.
            if (!Output.warnsOf(page, "search_incomplete")) {
                warnings.addAll(Output.warningsOf(page));
            }
            listed += items.size();
            next = page.path("nextCursor").textValue();
        } while (next != null && (all || listed < limit) && !terminal.out().checkError());

        if (output.json()) {
            terminal.say((listed == 0 ? "{\"items\":[" : "") + "],\"nextCursor\":"
                    + (next == null ? "null" : TextNode.valueOf(next)) + "}");
        } else if (listed == 0) {
            terminal.note("No " + plural + ".");
        } else if (next != null && !all) {
            terminal.note("There may be more " + plural + ": use --limit or --all.");
        }
        warnings.forEach(terminal::warn);
        return listed;
    }
}
