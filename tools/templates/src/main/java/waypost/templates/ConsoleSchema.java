package waypost.templates;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import waypost.kit.MemoryBackend;
import waypost.manage.ManageHandler;
import waypost.manage.meta.OpenApi;

/** Writes the OpenAPI document that the console is type-checked against. */
public final class ConsoleSchema {
    private ConsoleSchema() {}

    public static void main(String[] args) throws IOException {
        ObjectNode document = OpenApi.describe(new ManageHandler(new MemoryBackend()).operations());
        // The document requires only what a request must give, but an answer has every field, null or not.
        for (JsonNode schema : document.at("/components/schemas")) {
            schema.path("properties").fieldNames().forEachRemaining(((ObjectNode) schema).putArray("required")::add);
        }
        Files.writeString(Path.of(args[0]), document.toString());
    }
}
