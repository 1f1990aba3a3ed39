package waypost.rig.template;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;

/**
 * A resource that a deployment makes, with its properties worked out.
 *
 * @param path the logical ids of its nested stacks and its own, as in {@code Edge/Distribution}
 * @param folder what its local paths are relative to
 */
public record Resource(String path, String type, JsonNode properties, String deletionPolicy, Path folder) {
    /** A property by JSON pointer, which must exist. */
    public String text(String pointer) {
        return properties.requiredAt(pointer).asText();
    }

    public List<String> texts(String pointer) {
        return texts(properties.requiredAt(pointer));
    }

    /** The file that a property names. */
    public Path file(String pointer) {
        return folder.resolve(text(pointer)).normalize();
    }

    /** Templates give one value or a list of them in the same place. */
    static List<String> texts(JsonNode node) {
        return node.isValueNode()
                ? List.of(node.asText())
                : node.valueStream().map(JsonNode::asText).toList();
    }
}
