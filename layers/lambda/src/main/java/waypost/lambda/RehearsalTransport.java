package waypost.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import waypost.core.backend.Settings;
import waypost.core.json.Json;
import waypost.core.storage.Query;
import waypost.core.storage.TableName;

/**
 * Answers the SDK from memory, so that priming can run all of the SDK but its sockets. It keeps the items that are put,
 * and knows no conditions, deletions, order or pages. Any service but DynamoDB gets an empty success.
 */
public final class RehearsalTransport implements SdkHttpClient {
    private static final String DYNAMO = "DynamoDB_20120810.";

    private record Place(String table, JsonNode partition, JsonNode sort) {
        static Place of(String table, JsonNode attributes) {
            return new Place(
                    table,
                    attributes.path(DynamoAttributes.KEY.partition()),
                    attributes.path(DynamoAttributes.KEY.sort()));
        }
    }

    private final Map<Place, JsonNode> items = new ConcurrentHashMap<>();

    /** Made up, so that a rehearsal knows neither the installation's names nor its credentials. */
    public static Settings settings() {
        Map<String, String> variables = new HashMap<>(Map.of(
                "AWS_LAMBDA_FUNCTION_NAME", "rehearsal",
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", "none",
                "AWS_SECRET_ACCESS_KEY", "none",
                "AWS_SESSION_TOKEN", "none",
                "WAREHOUSE_BUCKET", "rehearsal",
                "ORIGIN_SECRETS", "rehearsal",
                "ADDRESS_KEY", "rehearsal",
                "SHARED_HOSTS", "rehearsal.invalid",
                "SHARED_URL", "https://rehearsal.invalid"));
        for (TableName table : TableName.values()) {
            variables.put(table.name() + "_TABLE", table.name());
        }
        return new Settings(variables);
    }

    public void clear() {
        items.clear();
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                return HttpExecuteResponse.builder()
                        .response(SdkHttpResponse.builder().statusCode(200).build())
                        .responseBody(AbortableInputStream.create(
                                new ByteArrayInputStream(answer(request).getBytes(UTF_8))))
                        .build();
            }

            @Override
            public void abort() {}
        };
    }

    @Override
    public void close() {}

    private String answer(HttpExecuteRequest request) throws IOException {
        String target =
                request.httpRequest().firstMatchingHeader("X-Amz-Target").orElse("");
        if (!target.startsWith(DYNAMO)) {
            return "";
        }
        try (InputStream body = request.contentStreamProvider().orElseThrow().newStream()) {
            JsonNode asked = Json.read(new String(body.readAllBytes(), UTF_8), JsonNode.class);
            return Json.write(answer(target.substring(DYNAMO.length()), asked));
        }
    }

    private Map<String, ?> answer(String operation, JsonNode asked) {
        return switch (operation) {
            case "GetItem" ->
                find(asked.path("TableName").asText(), asked.path("Key"))
                        .findAny()
                        .map(item -> Map.of("Item", item))
                        .orElse(Map.of());
            case "BatchGetItem" -> Map.of("Responses", findAll(asked.path("RequestItems")));
            case "Query" -> Map.of("Items", query(asked));
            case "PutItem" -> put(List.of(asked));
            case "TransactWriteItems" -> put(asked.findValues("Put"));
            default -> Map.of();
        };
    }

    private Stream<JsonNode> find(String table, JsonNode key) {
        return Stream.ofNullable(items.get(Place.of(table, key)));
    }

    private Map<String, List<JsonNode>> findAll(JsonNode byTable) {
        Map<String, List<JsonNode>> found = new HashMap<>();
        byTable.forEachEntry((table, batch) -> found.put(
                table,
                batch.path("Keys")
                        .valueStream()
                        .flatMap(key -> find(table, key))
                        .toList()));
        return found;
    }

    /** Reads the condition that {@link DynamoRequests#query} writes, which starts with the partition key's name. */
    private List<JsonNode> query(JsonNode asked) {
        String[] words = asked.path("KeyConditionExpression").asText().split(" ", -1);
        JsonNode values = asked.path("ExpressionAttributeValues");
        return items.entrySet().stream()
                .filter(entry ->
                        entry.getKey().table().equals(asked.path("TableName").asText()))
                .map(Map.Entry::getValue)
                .filter(item -> item.path(words[0]).equals(values.path(":partition")))
                .filter(item -> !values.has(":from") || compare(values.path(":from"), item.path(words[4])) <= 0)
                .filter(item -> !values.has(":to") || compare(item.path(words[4]), values.path(":to")) <= 0)
                .toList();
    }

    private Map<String, ?> put(List<JsonNode> puts) {
        puts.forEach(put -> items.put(Place.of(put.path("TableName").asText(), put.path("Item")), put.path("Item")));
        return Map.of();
    }

    private static int compare(JsonNode one, JsonNode other) {
        return Query.compare(one.path("S").asText(), other.path("S").asText());
    }
}
