package waypost.system.support;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Holds answers, and messages to webhooks, to what {@code /v1/openapi.json} says of them. */
public final class OpenApiCheck {
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static OpenApiCheck loaded;

    private final JsonNode document;
    private final Map<JsonNode, Schema> compiled = new ConcurrentHashMap<>();

    private OpenApiCheck(JsonNode document) {
        this.document = document;
    }

    /** Every system in a test run is the same build, so the description is read once. */
    public static synchronized OpenApiCheck of(URI base) {
        if (loaded == null) {
            loaded = new OpenApiCheck(ApiClient.exchange(HttpRequest.newBuilder(base.resolve("/v1/openapi.json"))
                            .build())
                    .expect(200)
                    .json());
        }
        return loaded;
    }

    void check(Answer answer) {
        String method = answer.response().request().method().toLowerCase(Locale.ROOT);
        if (method.equals("head") || method.equals("options")) {
            return;
        }
        Optional<JsonNode> responses = responses(method, answer.response().uri().getRawPath());
        if (responses.isEmpty()) {
            assertThat(answer.status())
                    .as("a route that is not described answered: %s", answer)
                    .isGreaterThanOrEqualTo(400);
            return;
        }
        // "default" may stand for refusals, but a success must be described by its own status.
        Stream<String> statuses = Stream.of(
                Integer.toString(answer.status()),
                answer.status() / 100 + "XX",
                answer.status() >= 400 ? "default" : "");
        JsonNode response = statuses.map(responses.get()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(found -> found.has("$ref")
                        ? document.at(found.get("$ref").asText().substring(1))
                        : found)
                .orElseThrow(() -> new AssertionError("this status is not described: " + answer));
        if (answer.bytes().length > 0 || response.has("content")) {
            checkBody(answer, response.path("content"));
        }
    }

    public void checkMessage(String type, String body) {
        JsonNode schema = document.path("webhooks").path(type).at("/post/requestBody/content/application~1json/schema");
        assertThat(schema.isObject()).as("%s is described", type).isTrue();
        assertThat(compiled.computeIfAbsent(schema, this::compile).validate(body, InputFormat.JSON))
                .as(() -> "differences from the OpenAPI description in " + body)
                .isEmpty();
    }

    private void checkBody(Answer answer, JsonNode content) {
        String type = requireNonNullElse(answer.header("content-type"), "").split(";")[0];
        assertThat(content.has(type))
                .as(() -> "the type " + type + " is not described: " + answer)
                .isTrue();
        JsonNode schema = content.get(type).get("schema");
        if (type.endsWith("json") && schema != null) {
            assertThat(compiled.computeIfAbsent(schema, this::compile).validate(answer.body(), InputFormat.JSON))
                    .as(() -> "differences from the OpenAPI description in " + answer)
                    .isEmpty();
        }
    }

    /** References point into {@code #/components}, so those go along with each schema. */
    private Schema compile(JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.set("$defs", document.at("/components/schemas"));
        return SCHEMAS.getSchema(whole.toString().replace("#/components/schemas/", "#/$defs/"), InputFormat.JSON);
    }

    /** A literal segment wins over a parameter. */
    private Optional<JsonNode> responses(String method, String path) {
        return document.path("paths")
                .propertyStream()
                .filter(route -> route.getValue().has(method)
                        && path.matches(route.getKey().replaceAll("\\{[^}]+}", "[^/]+")))
                .min(Comparator.comparingLong(
                        route -> route.getKey().chars().filter(c -> c == '{').count()))
                .map(route -> route.getValue().get(method).path("responses"));
    }
}
