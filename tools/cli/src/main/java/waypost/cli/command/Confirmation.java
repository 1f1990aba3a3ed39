package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import picocli.CommandLine.Option;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Terminal;

/** The question before something that cannot be undone. */
public final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first. Only a terminal is ever asked.")
    private boolean yes;

    public boolean isWaived() {
        return yes;
    }

    /** Whether there is a person to ask, for whom it is worth finding out what will happen. */
    public boolean willAsk(Terminal terminal) {
        return !yes && terminal.screen().isPresent() && terminal.errScreen().isPresent();
    }

    public void require(Terminal terminal, String question) {
        if (!yes && !terminal.confirms(question)) {
            throw new Failure(Exit.FAILED, "declined", "Nothing was changed.");
        }
    }

    /** Says first what the API expects to follow. A script is told too, and goes on. */
    public void require(Output output, JsonNode preview, String question) {
        output.warn(preview);
        require(output.terminal(), question);
    }
}
