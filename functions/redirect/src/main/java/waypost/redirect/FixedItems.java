package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpResponse;
import waypost.core.backend.Settings;
import waypost.core.json.Json;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;
import waypost.lambda.DynamoAttributes;
import waypost.lambda.DynamoTables;

/** Answers the SDK's point reads from a few items in memory, so that priming can run all of the SDK but its sockets. */
public final class FixedItems implements SdkHttpClient {
    private static final String TABLE = "fixed";

    private final Map<String, String> answersByPartition = new HashMap<>();

    private FixedItems(List<Item> items) {
        for (Item item : items) {
            Map<String, Map<String, String>> wire = new HashMap<>();
            DynamoAttributes.of(item)
                    .forEach((name, value) ->
                            wire.put(name, value.s() == null ? Map.of("N", value.n()) : Map.of("S", value.s())));
            // One answer serves GetItem and BatchGetItem, each of which skips the other's member.
            answersByPartition.put(
                    Json.write(item.key().partition()),
                    Json.write(Map.of("Item", wire, "Responses", Map.of(TABLE, List.of(wire)))));
        }
    }

    /** Tables that can be read one item at a time, and are connected to nothing. */
    public static Tables asTables(List<Item> items, Clock clock) {
        Settings settings = new Settings(Map.of(
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", "none",
                "AWS_SECRET_ACCESS_KEY", "none",
                "AWS_SESSION_TOKEN", "none",
                "LINKS_TABLE", TABLE,
                "SCRATCH_TABLE", TABLE));
        return DynamoTables.through(new FixedItems(items), settings, clock);
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                try (InputStream body =
                        request.contentStreamProvider().orElseThrow().newStream()) {
                    return answer(new String(body.readAllBytes(), UTF_8));
                }
            }

            @Override
            public void abort() {}
        };
    }

    private HttpExecuteResponse answer(String asked) {
        String answer = answersByPartition.entrySet().stream()
                .filter(entry -> asked.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse("{}");
        return HttpExecuteResponse.builder()
                .response(SdkHttpResponse.builder().statusCode(200).build())
                .responseBody(AbortableInputStream.create(new ByteArrayInputStream(answer.getBytes(UTF_8))))
                .build();
    }

    @Override
    public void close() {}
}
