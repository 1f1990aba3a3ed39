package waypost.system.support.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Finds the project's files, and those that record the release. */
public final class ReleasedFiles {
    public static final ObjectMapper JSON = new ObjectMapper();
    public static final Path PROJECT = Path.of(System.getProperty("waypost.root"));
    public static final Path RELEASED = PROJECT.resolve("tests/system/src/test/resources/released");

    private ReleasedFiles() {}

    public static JsonNode json(String path) {
        try {
            return JSON.readTree(RELEASED.resolve(path).toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
