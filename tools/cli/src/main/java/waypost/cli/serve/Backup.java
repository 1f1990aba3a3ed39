package waypost.cli.serve;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import waypost.embedded.Backups;

@Command(name = "backup", description = "Write a data folder to one zip file. The server may keep running.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Backup implements Runnable {
    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE.zip", description = "A new file. It will hold the keys, so keep it private.")
    private Path archive;

    @Mixin
    private DataOption data;

    @Override
    public void run() {
        Backups.write(data.folder(), archive);
        command.commandLine().getOut().println("Backed up " + data.folder().root() + " to " + archive);
    }
}
