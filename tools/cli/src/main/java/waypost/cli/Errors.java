package waypost.cli;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.client.Fields;
import waypost.cli.terminal.ErrorLines;
import waypost.cli.terminal.Terminal;
import waypost.core.storage.StorageException;

/** The one place where a failure becomes a message and an exit code. */
record Errors(Terminal terminal, boolean json) {
    int ofUsage(ParameterException mistake) {
        Failure failure = Failure.invalid(String.valueOf(mistake.getMessage()));
        CommandLine command = mistake.getCommandLine();
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            if (!unmatched.isUnknownOption() && !command.getSubcommands().isEmpty()) {
                failure = Failure.invalid(
                        "There is no command '" + unmatched.getUnmatched().getFirst() + "'.");
            }
            if (!unmatched.getSuggestions().isEmpty()) {
                failure = failure.advising("Did you mean "
                        + String.join(
                                " or ",
                                unmatched.getSuggestions().stream()
                                        .limit(unmatched.isUnknownOption() ? 3 : 1)
                                        .toList())
                        + "?");
            }
        }
        return report(failure.advising("See: " + command.getCommandSpec().qualifiedName() + " --help"));
    }

    int ofExecution(Exception thrown) throws Exception {
        return switch (thrown) {
            case Failure failure -> report(failure);
            case CommandLine.TypeConversionException wrong ->
                report(Failure.invalid(String.valueOf(wrong.getMessage())));
            case StorageException storage ->
                report(new Failure(Exit.FAILED, "storage_error", linesOf(String.valueOf(storage.getMessage()))));
            default -> throw thrown;
        };
    }

    /** For a command that has done its work: a result that was cut short is still a failure. */
    int ofOutput() {
        return terminal.lostOutput()
                .map(reason -> report(
                        new Failure(Exit.FAILED, "output_lost", "Cannot write standard output: " + reason + ".")))
                .orElse(Exit.OK.code());
    }

    private String[] linesOf(String message) {
        return json ? new String[] {message} : ErrorLines.of(message);
    }

    private int report(Failure failure) {
        if (json) {
            terminal.note(new Fields()
                    .with("code", failure.code())
                    .with("detail", failure.getMessage())
                    .toString());
        } else {
            terminal.note("waypost: " + failure.lines().getFirst());
            failure.lines().stream().skip(1).forEach(terminal::note);
        }
        return failure.exit().code();
    }
}
