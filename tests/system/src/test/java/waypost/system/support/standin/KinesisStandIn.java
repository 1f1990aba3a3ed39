package waypost.system.support.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.thirdparty.jackson.core.JsonFactory;
import software.amazon.awssdk.thirdparty.jackson.core.JsonGenerator;
import software.amazon.awssdk.thirdparty.jackson.core.JsonParser;
import software.amazon.awssdk.thirdparty.jackson.dataformat.cbor.CBORFactory;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;

/** Kinesis's two calls for resizing, on the wire, with the rules that UpdateShardCount documents. */
public final class KinesisStandIn extends LoopbackServer {
    private static final Duration RESIZE_TIME = Duration.ofMinutes(8);
    private static final JsonFactory JSON = new JsonFactory();

    public int shards;
    public int accountQuota = 500;
    public final List<Instant> resizes = new ArrayList<>();

    /** Requests that broke one of the stream's rules. */
    public int violations;

    private final Clock clock;

    public KinesisStandIn(Clock clock, int shards) {
        this.clock = clock;
        this.shards = shards;
    }

    @Override
    protected Reply answer(Request request) {
        // The SDK speaks CBOR to Kinesis, unless a system property tells it not to.
        String type = request.headers().get("content-type");
        JsonFactory wire = type.contains("cbor") ? new CBORFactory() : JSON;
        Map<String, ?> result = call(
                request.headers().get("x-amz-target"),
                Json.read(new String(convert(request.body(), wire, JSON), UTF_8), JsonNode.class));
        return Reply.of(
                result.containsKey("__type") ? 400 : 200,
                type,
                convert(Json.write(result).getBytes(UTF_8), JSON, wire));
    }

    private Map<String, ?> call(String operation, JsonNode input) {
        Instant now = clock.instant();
        boolean updating = !resizes.isEmpty() && now.isBefore(resizes.getLast().plus(RESIZE_TIME));
        if (operation.endsWith(".DescribeStreamSummary")) {
            return Map.of(
                    "StreamDescriptionSummary",
                    Map.of("OpenShardCount", shards, "StreamStatus", updating ? "UPDATING" : "ACTIVE"));
        }
        int target = input.path("TargetShardCount").asInt();
        long today =
                resizes.stream().filter(now.minus(Duration.ofDays(1))::isBefore).count();
        if (updating || target > 2 * shards || 2 * target < shards || target == shards || today >= 10) {
            violations++;
            return Map.of("__type", updating ? "ResourceInUseException" : "InvalidArgumentException");
        }
        if (target > accountQuota) {
            return Map.of("__type", "LimitExceededException");
        }
        shards = target;
        resizes.add(now);
        return Map.of();
    }

    private static byte[] convert(byte[] document, JsonFactory from, JsonFactory to) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonParser parser = from.createParser(document);
                JsonGenerator generator = to.createGenerator(out)) {
            parser.nextToken();
            generator.copyCurrentStructure(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
