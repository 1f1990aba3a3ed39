package waypost.cli.command;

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

    public void require(Terminal terminal, String question) {
        if (!yes && !terminal.confirms(question)) {
            throw new Failure(Exit.FAILED, "declined", "Nothing was changed.");
        }
    }
}
