package waypost.rig.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads a YAML template into its JSON form, in which {@code !Ref X} is <code>{"Ref": "X"}</code>. */
final class TemplateFile {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private TemplateFile() {}

    static JsonNode read(Path file) {
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            return convert(new Yaml().compose(reader));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file + "; `mvn package` builds those under target/", e);
        }
    }

    private static JsonNode convert(Node node) {
        String tag = node.getTag().getValue();
        if (!tag.startsWith("!")) {
            return value(node);
        }
        String name = tag.substring(1);
        return JSON.objectNode().set(Set.of("Ref", "Condition").contains(name) ? name : "Fn::" + name, value(node));
    }

    private static JsonNode value(Node node) {
        return switch (node) {
            case MappingNode mapping -> {
                ObjectNode object = JSON.objectNode();
                mapping.getValue()
                        .forEach(entry ->
                                object.set(convert(entry.getKeyNode()).asText(), convert(entry.getValueNode())));
                yield object;
            }
            case SequenceNode sequence ->
                JSON.arrayNode()
                        .addAll(sequence.getValue().stream()
                                .map(TemplateFile::convert)
                                .toList());
            case ScalarNode scalar
            when scalar.getTag().equals(Tag.INT) -> JSON.numberNode(Long.parseLong(scalar.getValue()));
            case ScalarNode scalar
            when scalar.getTag().equals(Tag.BOOL) -> JSON.booleanNode(Boolean.parseBoolean(scalar.getValue()));
            case ScalarNode scalar -> JSON.textNode(scalar.getValue());
            default -> throw new IllegalArgumentException("CloudFormation takes no YAML aliases");
        };
    }
}
