package waypost.cli.serve;

import java.nio.file.Path;
import picocli.CommandLine.Option;
import waypost.embedded.folder.DataFolder;

/** The option that names the data folder. */
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
public final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "data",
            description = "The data folder. Default: ${DEFAULT-VALUE}.")
    private Path path;

    public DataFolder folder() {
        return new DataFolder(path);
    }
}
