package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.release.ReleasedFiles.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.storage.Warehouse;
import waypost.system.support.Waypost;
import waypost.system.support.release.InventoryChanges;
import waypost.system.support.release.Mutation;
import waypost.system.support.release.ReleasedFiles;

/** An analyst's SQL finds the released tables, views and columns, with their types, on both engines. */
class WarehouseSnapshotTest {
    private static final JsonNode RELEASED = ReleasedFiles.json("warehouse.json");

    @Test
    void noTableColumnOrNamedQueryIsLostOrRetyped() throws IOException {
        assertThat(InventoryChanges.between(RELEASED, inventory())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /athena manifests         |          | athena manifests is lost
            /athena links/tags        |          | athena links: tags is lost
            /athena click_log/day     |          | athena click_log: day is lost
            /duckdb links/tags        |          | duckdb links: tags is lost
            /athena taps/asn/type     | "int"    | athena taps: asn had type "bigint" and has "int"
            /named queries/top-links  |          | named queries: top-links is lost
            """)
    void aBreakingChangeIsFound(String pointer, String json, String change) throws IOException {
        assertThat(InventoryChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json)))
                .containsExactly(change);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /athena new       | {"new": {"type": "string"}}
            /athena links/new | {"type": "string"}
            """)
    void anAdditionIsAllowed(String pointer, String json) throws IOException {
        assertThat(InventoryChanges.between(RELEASED, Mutation.of(RELEASED, pointer, json)))
                .isEmpty();
    }

    private static JsonNode inventory() throws IOException {
        ObjectNode inventory = JSON.createObjectNode();
        addAthena(inventory);
        addDuckDb(inventory);
        return inventory;
    }

    private static void addAthena(ObjectNode inventory) throws IOException {
        JsonNode template = new YAMLMapper()
                .readTree(ReleasedFiles.PROJECT.resolve("infra/warehouse.yaml").toFile());
        for (JsonNode table : template.findValues("TableInput")) {
            ObjectNode columns =
                    inventory.putObject("athena " + table.get("Name").asText());
            Stream.of(table.at("/StorageDescriptor/Columns"), table.path("PartitionKeys"))
                    .flatMap(JsonNode::valueStream)
                    .forEach(column ->
                            columns.putObject(column.get("Name").asText()).set("type", column.get("Type")));
        }
        ObjectNode queries = inventory.putObject("named queries");
        template.get("Resources")
                .valueStream()
                .filter(resource -> resource.get("Type").asText().equals("AWS::Athena::NamedQuery"))
                .forEach(query -> queries.putObject(query.at("/Properties/Name").asText()));
    }

    private static void addDuckDb(ObjectNode inventory) {
        String sql = """
                SELECT table_name, column_name, data_type FROM information_schema.columns
                ORDER BY table_name, ordinal_position""";
        try (Warehouse.Rows rows = Waypost.shared().backend().warehouse().query(sql, List.of())) {
            rows.stream()
                    .forEach(row -> inventory
                            .withObjectProperty("duckdb " + row.get(0))
                            .putObject(row.get(1))
                            .put("type", row.get(2)));
        }
    }
}
