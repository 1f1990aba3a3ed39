package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;

/** The option that checks a change without making it. */
public final class DryRun {
    @Option(names = "--dry-run", description = "Make every check and print any warning, but change nothing.")
    private boolean wanted;

    public boolean isWanted() {
        return wanted;
    }

    public ApiCall on(ApiCall change) {
        return change.query("dryRun", wanted ? true : null);
    }

    /** Prints an answer in the usual way, unless it is a dry run's, whose link, campaign or block does not exist. */
    public void print(Output output, JsonNode answer, Consumer<JsonNode> usual) {
        if (wanted) {
            output.done(answer, "Dry run: the request passes its checks. Nothing was changed.");
        } else {
            usual.accept(answer);
        }
    }
}
