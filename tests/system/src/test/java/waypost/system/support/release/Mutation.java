package waypost.system.support.release;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Changes a copy of a snapshot in one place, to show what a check accepts and refuses. */
public final class Mutation {
    private Mutation() {}

    /** Removes what the pointer names if the JSON is null. Otherwise it sets a field, or inserts into an array. */
    public static JsonNode of(JsonNode snapshot, String pointer, String json) throws IOException {
        JsonNode copy = snapshot.deepCopy();
        JsonPointer place = JsonPointer.compile(pointer);
        JsonPointer last = place.last();
        switch (copy.requiredAt(place.head())) {
            case ArrayNode array when json == null -> array.remove(last.getMatchingIndex());
            case ArrayNode array -> array.insert(last.getMatchingIndex(), ReleasedFiles.JSON.readTree(json));
            case ObjectNode object when json == null -> object.remove(last.getMatchingProperty());
            case ObjectNode object -> object.set(last.getMatchingProperty(), ReleasedFiles.JSON.readTree(json));
            default -> throw new IllegalArgumentException(pointer + " leads into a plain value");
        }
        return copy;
    }
}
