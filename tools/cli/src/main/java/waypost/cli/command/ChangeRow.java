package waypost.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** An entry of the audit log or of a link's history as a table's row, with names for its ids where it has them. */
public final class ChangeRow {
    private ChangeRow() {}

    /** The entry, with {@code by}, {@code what} and {@code brand}. */
    public static JsonNode of(JsonNode entry) {
        String brandId = entry.path("brandId").asText();
        return entry.<ObjectNode>deepCopy()
                .put("by", entry.path("keyName").asText(entry.path("keyId").asText("a job")))
                .put(
                        "what",
                        entry.path("subjectName").asText(entry.path("subject").asText()))
                .put("brand", entry.path("names").path(brandId).asText(brandId));
    }
}
