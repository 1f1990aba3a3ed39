package waypost.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Percent;
import waypost.core.storage.Tokens;

/** One request, built up and then sent. A POST carries one {@code Idempotency-Key} through all its attempts. */
public final class ApiCall {
    /** API Gateway gives up after 30 s. */
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    private static final Duration BRIEF_TIMEOUT = Duration.ofSeconds(5);

    /** Longer than Athena lets a query run. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(12);

    private static final String IF_NEVER_REACHED = "Check WAYPOST_URL, or start a server with: waypost serve";

    /** @param askAgainIn set if the answer is a 202 that only says to wait */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Body(byte[] bytes, @Nullable Duration askAgainIn) {}

    private final Api api;
    private final String method;
    private final String path;
    private final Map<String, List<String>> query = new LinkedHashMap<>();
    private final Map<String, String> headers = new HashMap<>();
    private BodyPublisher body = BodyPublishers.noBody();
    private Retries.Patience patience = Retries.Patience.USUAL;
    private Duration timeout = TIMEOUT;

    ApiCall(Api api, String method, String path) {
        this.api = api;
        this.method = method;
        this.path = path;
        headers.put("authorization", "Bearer " + api.key());
        if (method.equals("POST")) {
            idempotencyKey(Tokens.random(24));
        }
    }

    /** Adds a query parameter, unless the value is null. The other builder methods ignore null too. */
    public ApiCall query(String name, @Nullable Object value) {
        if (value != null) {
            query.put(name, List.of(value.toString()));
        }
        return this;
    }

    /** Repeats a query parameter for each of its values. */
    public ApiCall queryEach(String name, List<String> values) {
        query.put(name, List.copyOf(values));
        return this;
    }

    public ApiCall idempotencyKey(@Nullable String key) {
        if (key != null && !key.matches("[ -~]+")) {
            throw Failure.invalid("An idempotency key is made of ASCII letters, digits and punctuation.");
        }
        return header("idempotency-key", key);
    }

    public ApiCall ifVersion(@Nullable Long version) {
        return header("if-match", version == null ? null : "\"" + version + "\"");
    }

    public ApiCall body(Fields fields) {
        if (method.equals("PATCH") && fields.isEmpty()) {
            throw Failure.invalid("Say what to change. --help lists the options.");
        }
        return body(fields.toString());
    }

    public ApiCall body(String json) {
        body = BodyPublishers.ofString(json);
        return header("content-type", "application/json");
    }

    /** Repeats it only if it surely did nothing: for a route that ignores idempotency keys, or may stop the caller's key. */
    public ApiCall once() {
        patience = Retries.Patience.UNLESS_DELIVERED;
        return this;
    }

    /** One short attempt, for an answer that the command can do without. */
    public ApiCall briefly() {
        patience = Retries.Patience.NONE;
        timeout = BRIEF_TIMEOUT;
        return this;
    }

    /** Waits out a restart of the server. */
    public ApiCall patiently() {
        patience = Retries.Patience.THROUGH_A_RESTART;
        return this;
    }

    /** The answer's JSON; an empty object for a change that answers with nothing. */
    public JsonNode send() {
        byte[] answer = bytes();
        return answer.length == 0 && !method.equals("GET")
                ? JsonNodeFactory.instance.objectNode()
                : Api.parse(answer)
                        .orElseThrow(() -> new Failure(
                                Exit.FAILED,
                                "unexpected_answer",
                                api + " did not answer with JSON.",
                                Api.WRONG_SERVER));
    }

    /** A read that is answered with 202 is repeated until it is ready. */
    public byte[] bytes() {
        Duration waited = Duration.ZERO;
        for (Body answer = exchange(); ; answer = exchange()) {
            Duration pause = answer.askAgainIn();
            if (pause == null) {
                return answer.bytes();
            }
            if (waited.compareTo(api.retries().capped(LONGEST_WAIT)) > 0) {
                throw new Failure(
                        Exit.UNAVAILABLE, "still_counting", "The figures are still being counted. Try again later.");
            }
            api.retries().pause(pause, waited.isZero() ? "The figures are being counted. Waiting for them." : null);
            waited = waited.plus(pause);
        }
    }

    private Body exchange() {
        HttpRequest.Builder builder =
                HttpRequest.newBuilder(url()).method(method, body).timeout(timeout);
        headers.forEach(builder::header);
        HttpRequest request = builder.build();
        return api.retries().run(request.uri(), IF_NEVER_REACHED, patience, mayHaveActed -> {
            HttpResponse<InputStream> response = HttpClients.send(request, timeout);
            try (InputStream answer = response.body()) {
                if (response.statusCode() / 100 == 2) {
                    return new Body(answer.readAllBytes(), waitAskedBy(response));
                } else if (mayHaveActed && method.equals("DELETE") && response.statusCode() == 404) {
                    return new Body(new byte[0], null);
                }
                throw new ErrorResponse(response);
            }
        });
    }

    private @Nullable Duration waitAskedBy(HttpResponse<?> response) {
        return method.equals("GET") && response.statusCode() == 202
                ? Duration.ofSeconds(response.headers()
                        .firstValue("retry-after")
                        .filter(text -> text.matches("[1-9][0-9]?"))
                        .map(Long::parseLong)
                        .orElse(1L))
                : null;
    }

    /** Every item of a list, read a page at a time as the stream is used. */
    public Stream<JsonNode> items() {
        return Stream.iterate(send(), Objects::nonNull, this::pageAfter)
                .flatMap(page -> page.path("items").valueStream());
    }

    private @Nullable JsonNode pageAfter(JsonNode page) {
        return page.hasNonNull("nextCursor")
                ? query("cursor", page.get("nextCursor").asText()).send()
                : null;
    }

    private URI url() {
        StringJoiner parameters = new StringJoiner("&", "?", "").setEmptyValue("");
        query.forEach(
                (name, values) -> values.forEach(value -> parameters.add(name + "=" + Percent.encodeComponent(value))));
        return URI.create(api.base() + path + parameters);
    }

    private ApiCall header(String name, @Nullable String value) {
        if (value != null) {
            headers.put(name, value);
        }
        return this;
    }
}
