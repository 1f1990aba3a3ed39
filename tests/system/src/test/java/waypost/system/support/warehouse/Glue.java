package waypost.system.support.warehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.json.Json;
import waypost.core.storage.Warehouse;
import waypost.templates.WarehouseTemplate;

/** Reads the deployed definitions from {@code infra/warehouse.yaml}, and words them for Trino's Hive connector. */
public final class Glue {
    private static final Map<String, String> FORMATS = Map.of(
            "org.openx.data.jsonserde.JsonSerDe", "OPENX_JSON",
            "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe", "PARQUET");

    /** {@code columns} are the names and types that Athena will hold the query to. */
    public record View(String name, String sql, List<List<String>> columns) {}

    private final JsonNode resources;

    public Glue() throws IOException {
        resources = new YAMLMapper().readTree(WarehouseTemplate.FILE.toFile()).get("Resources");
    }

    /** A CREATE TABLE for each table, over a folder in place of the bucket. */
    public List<String> tables(Path bucket) {
        return inputs("EXTERNAL_TABLE").map(table -> createTable(table, bucket)).toList();
    }

    public List<View> views() {
        return inputs("VIRTUAL_VIEW")
                .map(view -> {
                    JsonNode stored = Json.read(
                            view.at("/ViewOriginalText/Fn::Sub/1/Encoded/Fn::Base64/Fn::Sub")
                                    .asText(),
                            JsonNode.class);
                    return new View(
                            view.get("Name").asText(),
                            stored.get("originalSql").asText(),
                            stored.get("columns")
                                    .valueStream()
                                    .map(column -> List.of(
                                            column.get("name").asText(),
                                            column.get("type").asText()))
                                    .toList());
                })
                .toList();
    }

    public Map<String, String> namedQueries() {
        return properties("AWS::Athena::NamedQuery")
                .collect(Collectors.toMap(
                        query -> query.get("Name").asText(),
                        query -> query.get("QueryString").asText().strip()));
    }

    private static String createTable(JsonNode table, Path bucket) {
        JsonNode storage = table.get("StorageDescriptor");
        JsonNode parameters = table.get("Parameters");
        List<String> columns = new ArrayList<>();
        storage.get("Columns").forEach(column -> columns.add(declare(column)));
        table.path("PartitionKeys")
                .forEach(column -> columns.add(declare(column) + " WITH ("
                        + projection(parameters, column.get("Name").asText()) + ")"));

        String location = local(storage.get("Location"), bucket);
        try {
            Files.createDirectories(Path.of(URI.create(location)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String options = "format = '%s', external_location = '%s'"
                .formatted(
                        FORMATS.get(
                                storage.at("/SerdeInfo/SerializationLibrary").asText()),
                        location);
        if (table.has("PartitionKeys")) {
            options +=
                    ", partitioned_by = %s, partition_projection_enabled = %s, partition_projection_location_template = '%s'"
                            .formatted(
                                    array(table.get("PartitionKeys")
                                            .valueStream()
                                            .map(column -> column.get("Name").asText())),
                                    parameters.get("projection.enabled").asText(),
                                    local(parameters.get("storage.location.template"), bucket));
        }
        return "CREATE TABLE %s (%s) WITH (%s)"
                .formatted(table.get("Name").asText(), String.join(", ", columns), options);
    }

    private static String declare(JsonNode column) {
        return column.get("Name").asText() + " "
                + WarehouseTemplate.trinoType(column.get("Type").asText());
    }

    private static String projection(JsonNode parameters, String column) {
        String prefix = "projection." + column + ".";
        return parameters
                .propertyStream()
                .filter(parameter -> parameter.getKey().startsWith(prefix))
                .map(parameter -> {
                    String name = parameter.getKey().substring(prefix.length());
                    String value = parameter.getValue().asText();
                    return "partition_projection_" + name.replace('.', '_') + " = "
                            + switch (name) {
                                case "range", "values" -> array(Arrays.stream(value.split(",")));
                                case "interval" -> value;
                                default -> Warehouse.literal(value);
                            };
                })
                .collect(Collectors.joining(", "));
    }

    private static String array(Stream<String> values) {
        return values.map(Warehouse::literal).collect(Collectors.joining(", ", "ARRAY[", "]"));
    }

    private static String local(JsonNode location, Path bucket) {
        return location.get("Fn::Sub")
                .asText()
                .replace("s3://${WarehouseBucket}", "file://" + bucket)
                .replace("${!", "${");
    }

    private Stream<JsonNode> inputs(String tableType) {
        return properties("AWS::Glue::Table")
                .map(table -> table.get("TableInput"))
                .filter(input -> input.get("TableType").asText().equals(tableType));
    }

    private Stream<JsonNode> properties(String type) {
        return resources
                .valueStream()
                .filter(resource -> resource.get("Type").asText().equals(type))
                .map(resource -> resource.get("Properties"));
    }
}
