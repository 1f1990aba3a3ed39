package waypost.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import waypost.cli.client.Failure;
import waypost.cli.command.Session;

@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        footer = {
            "  source <(waypost completion)",
            "  waypost completion > ~/.local/share/bash-completion/completions/waypost"
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class Completion implements Runnable {
    @Spec
    private CommandSpec command;

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh. One script serves both.")
    private String shell = "bash";

    @Override
    public void run() {
        if (!shell.matches("bash|zsh")) {
            throw Failure.invalid("There is completion for bash and zsh only.");
        }
        Session session = Session.of(command);
        session.terminal().out().print(AutoComplete.bash("waypost", Main.withEveryCommand(session)));
    }
}
