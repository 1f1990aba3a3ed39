package waypost.cli.demo;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import waypost.cli.client.Failure;
import waypost.cli.terminal.Terminal;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.folder.Disk;

/** A data folder that holds a demo. A marker file tells it from a real one, which is never changed. */
public record DemoFolder(DataFolder folder) {
    public static final Path USUAL = Path.of("demo-data");

    /** Replaces any earlier demo with a week that ends now. */
    public void fill(Terminal terminal) {
        try {
            clear();
            Disk.createPrivateFolder(folder.root());
            Disk.write(markerFile(), "waypost demo made this folder, and may delete it.\n");
            Disk.write(folder.credentials(), Json.write(DemoWeek.play(folder, terminal)) + "\n");
        } catch (IOException e) {
            throw Failure.ofFile("write", folder.root(), e);
        }
    }

    /** The credentials are written last, so a fill that was interrupted starts again. */
    public boolean isFilled() {
        return Files.exists(markerFile()) && Files.exists(folder.credentials());
    }

    private void clear() throws IOException {
        if (!Files.exists(markerFile())) {
            if (!Disk.isEmptyOrAbsent(folder.root())) {
                throw Failure.invalid(
                        folder.root() + " is not empty and holds no demo. Choose a new folder with --data.");
            }
            return;
        }
        try (Closeable _ = folder.acquire()) {
            Files.deleteIfExists(folder.credentials());
            Disk.deleteTree(folder.secrets());
            Disk.deleteTree(requireNonNull(folder.database("links").getParent()));
            for (Bucket bucket : Bucket.values()) {
                Disk.deleteTree(folder.bucket(bucket));
            }
        }
    }

    private Path markerFile() {
        return folder.root().resolve("demo");
    }
}
