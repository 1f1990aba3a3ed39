package waypost.kit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the project's own files, and the public test files that lie beside the checkout. */
public final class SharedData {
    private SharedData() {}

    public static Path projectRoot() {
        return Path.of(System.getProperty("waypost.root", ".")).toAbsolutePath().normalize();
    }

    /** A file under {@code ../shared/data}. Skips the calling test where it is absent. */
    public static Path file(String name) {
        Path path = projectRoot().resolve("../shared/data").resolve(name).normalize();
        assumeTrue(Files.exists(path), () -> "skipped: the public test file ../shared/data/" + name + " is absent");
        return path;
    }
}
