package waypost.cli.serve;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import waypost.embedded.Backups;

@Command(name = "restore", description = "Fill a new or empty data folder from a backup.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Restore implements Runnable {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE.zip", description = "A file that the backup command wrote.")
    private Path archive;

    @Mixin
    private DataOption data;

    @Override
    public void run() {
        Backups.restore(archive, data.folder());
        command.commandLine()
                .getOut()
                .println("Restored " + archive + " to " + data.folder().root());
    }
}
