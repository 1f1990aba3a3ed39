package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.release.ReleasedFiles.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.release.InventoryChanges;
import waypost.system.support.release.Mutation;
import waypost.system.support.release.ReleasedFiles;

/** An operator's parameters still deploy, to the same effect, and whatever reads the stacks' outputs finds them. */
class TemplatesSnapshotTest {
    private static final JsonNode RELEASED = ReleasedFiles.json("templates.json");

    /** The templates that an operator deploys. The others are nested in these. */
    private static final List<String> TEMPLATES =
            List.of("template.yaml", "infra/us-east-1.yaml", "infra/read-region.yaml");

    private static final Map<String, String> FACTS = Map.of(
            "Type", "type",
            "Default", "default",
            "AllowedValues", "values",
            "AllowedPattern", "pattern",
            "MinValue", "min",
            "MaxValue", "max",
            "MinLength", "min",
            "MaxLength", "max");

    @Test
    void noParameterOrOutputIsLostOrNarrowed() throws IOException {
        assertThat(InventoryChanges.between(RELEASED, inventory())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /template.yaml outputs/ApiUrl                       |                    | ApiUrl is lost
            /template.yaml parameters/AlarmEmail                |                    | AlarmEmail is lost
            /template.yaml parameters/New                       | {"required": true} | New is new and required
            /template.yaml parameters/AlarmEmail/type           | "Number"           | had type "String"
            /template.yaml parameters/AlarmEmail/pattern        | ".+"               | had pattern null
            /template.yaml parameters/SharedDomainName/pattern  | "[a-z]*"           | had pattern "[a-z0-9
            /template.yaml parameters/BulkConcurrency/default   | 4                  | had default 8 and has 4
            /template.yaml parameters/BulkConcurrency/min       | 3                  | had min 2 and has 3
            /template.yaml parameters/BulkConcurrency/max       | 999                | had max 1000 and has 999
            /template.yaml parameters/ClickStreamShards/max     | 10                 | had max null and has 10
            /template.yaml parameters/LogRetentionDays/values/0 |                    | had values [7,14
            """)
    void aBreakingChangeIsFound(String pointer, String json, String change) throws IOException {
        assertThat(InventoryChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json)))
                .singleElement()
                .asString()
                .contains(change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /template.yaml outputs/New                          | {}
            /template.yaml parameters/New                       | {"type": "String", "default": ""}
            /template.yaml parameters/LogRetentionDays/values/0 | 3
            /template.yaml parameters/BulkConcurrency/max       | 2000
            /template.yaml parameters/SharedDomainName/pattern  |
            """)
    void anAdditionIsAllowed(String pointer, String json) throws IOException {
        assertThat(InventoryChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json)))
                .isEmpty();
    }

    private static JsonNode inventory() throws IOException {
        ObjectNode inventory = JSON.createObjectNode();
        for (String file : TEMPLATES) {
            JsonNode template = new YAMLMapper()
                    .readTree(ReleasedFiles.PROJECT.resolve(file).toFile());
            ObjectNode parameters = inventory.putObject(file + " parameters");
            template.path("Parameters").forEachEntry((name, parameter) -> parameters.set(name, facts(parameter)));
            ObjectNode outputs = inventory.putObject(file + " outputs");
            template.path("Outputs").forEachEntry((name, _) -> outputs.putObject(name));
        }
        return inventory;
    }

    private static ObjectNode facts(JsonNode parameter) {
        ObjectNode facts = JSON.createObjectNode();
        parameter
                .propertyStream()
                .filter(property -> FACTS.containsKey(property.getKey()))
                .forEach(property -> facts.set(FACTS.get(property.getKey()), property.getValue()));
        return parameter.has("Default") ? facts : facts.put("required", true);
    }
}
