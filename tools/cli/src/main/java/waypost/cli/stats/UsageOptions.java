package waypost.cli.stats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.command.Output;

/** A month of the billing meter. */
public final class UsageOptions {
    @Option(names = "--month", paramLabel = "YYYY-MM", description = "A UTC month. Default: this one.")
    private @Nullable String month;

    public void print(Output output, ApiCall meter) {
        JsonNode usage = meter.query("month", month).send();
        output.print(usage, () -> {
            output.show(usage.<ObjectNode>deepCopy().without(List.of("days", "warnings")));
            if (!usage.path("days").isEmpty()) {
                output.terminal().say("");
                output.table(usage.path("days"), "day", "clicks", "bots", "corrections");
            }
        });
    }
}
