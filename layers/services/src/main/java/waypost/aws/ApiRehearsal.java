package waypost.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import waypost.core.backend.Backend;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.lambda.HttpFunction;
import waypost.lambda.RehearsalTransport;
import waypost.lambda.SnapStartHooks;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Role;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;

/**
 * A made-up brand that calls a second handler of a management function. That handler has a backend of its own, in
 * memory, so the real one never learns of the brand, its key or its links.
 */
public final class ApiRehearsal {
    /** What the brand does in each round. */
    public interface Script {
        void play(ApiRehearsal api, Brand brand);
    }

    private static final Map<String, String> HEADERS = Map.of(
            "content-type", "application/json",
            "x-waypost-secret", "rehearsal",
            "x-waypost-host", "api.rehearsal.invalid",
            "x-waypost-address", "192.0.2.1");

    private final RehearsalTransport transport = new RehearsalTransport();
    private final Backend backend = new RehearsalBackend(transport);
    private final HttpFunction handler;
    private final Script script;
    private String token = "";

    public ApiRehearsal(Function<Backend, HttpFunction> wiring, Script script) {
        this.handler = wiring.apply(backend);
        this.script = script;
    }

    /** Each round has a new brand and key, since a restored environment meets every brand for the first time. */
    public void round() {
        transport.clear();
        Instant now = backend.clock().instant();
        Brand brand = new Brand(
                Tokens.id("brd"),
                "Rehearsal",
                List.of("shop.invalid", "*.shop.invalid"),
                List.of(),
                ZoneId.of("Asia/Kolkata"),
                30,
                600,
                1000L,
                null,
                now);
        ApiKey.Minted minted = ApiKey.mint(brand.id(), "Rehearsal", Role.ADMIN, now);
        token = minted.token();
        backend.tables()
                .transact(List.of(
                        new BrandRepository(backend.tables()).insert(brand),
                        new ApiKeyRepository(backend.tables()).insert(minted.key())));
        // Screening's lists and the larger rounds of counts are objects.
        backend.objects().read(Bucket.WAREHOUSE, "rehearsal", 0, 1);
        script.play(this, brand);
    }

    /** For a script to store what its function cannot make. */
    public Tables tables() {
        return backend.tables();
    }

    public JsonNode get(String target) {
        return call("GET", target, "", Map.of());
    }

    public JsonNode call(String method, String target, String body) {
        return call(method, target, body, Map.of());
    }

    /** Sends API Gateway's event and gives the answer's body. A refusal throws, since it leaves the route cold. */
    public JsonNode call(String method, String target, String body, Map<String, String> moreHeaders) {
        String[] pathAndQuery = target.split("\\?", 2);
        Map<String, String> headers = new HashMap<>(HEADERS);
        headers.putAll(moreHeaders);
        headers.put("authorization", "Bearer " + token);
        JsonNode response = invoke(Json.write(Map.of(
                "rawPath",
                pathAndQuery[0],
                "rawQueryString",
                pathAndQuery.length == 2 ? pathAndQuery[1] : "",
                "headers",
                headers,
                "requestContext",
                Map.of("timeEpoch", 0, "http", Map.of("method", method, "sourceIp", "192.0.2.1")),
                "isBase64Encoded",
                false,
                "body",
                body)));
        String answer = response.path("body").asText();
        if (response.path("statusCode").asInt() >= 300) {
            throw new IllegalStateException("the rehearsal of " + method + " " + target + " was refused: " + answer);
        }
        return Json.read(answer, JsonNode.class);
    }

    private JsonNode invoke(String event) {
        ByteArrayOutputStream response = new ByteArrayOutputStream();
        try {
            SnapStartHooks.leaveOutOfAccessLog();
            handler.handleRequest(new ByteArrayInputStream(event.getBytes(UTF_8)), response, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Json.read(response.toString(UTF_8), JsonNode.class);
    }
}
