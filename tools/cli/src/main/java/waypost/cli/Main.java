package waypost.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import waypost.cli.serve.Serve;

/** The entry point. */
@Command(
        name = "waypost",
        description = "Short links for brands.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {Serve.class})
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }
}
