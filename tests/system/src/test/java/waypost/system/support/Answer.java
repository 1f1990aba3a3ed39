package waypost.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.List;
import waypost.core.json.Json;

/** An HTTP response, as a test likes to read it. */
public record Answer(HttpResponse<byte[]> response) {
    public int status() {
        return response.statusCode();
    }

    /** Fails, showing the body, on any other status. */
    public Answer expect(int status) {
        assertThat(status()).as(this::toString).isEqualTo(status);
        return this;
    }

    /** Null if absent. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public String location() {
        return header("location");
    }

    /** The {@code Waypost-State} header. */
    public String state() {
        return header("waypost-state");
    }

    public byte[] bytes() {
        return response.body();
    }

    public String body() {
        return new String(bytes(), UTF_8);
    }

    public JsonNode json() {
        return Json.read(body(), JsonNode.class);
    }

    /** A field that must be there, by its name or by a path such as {@code items/0/code}. */
    public String text(String path) {
        return field(path).asText();
    }

    public long number(String path) {
        return Long.parseLong(text(path));
    }

    public JsonNode field(String path) {
        JsonNode field = json().at("/" + path);
        assertThat(field.isMissingNode())
                .as(() -> path + " is missing from " + this)
                .isFalse();
        return field;
    }

    /** The codes of the answer's warnings. */
    public List<String> warnings() {
        return field("warnings")
                .valueStream()
                .map(warning -> warning.path("code").asText())
                .toList();
    }

    /** One field of each of a list's {@code items}. */
    public List<String> each(String name) {
        return field("items")
                .valueStream()
                .map(item -> item.path(name).asText())
                .toList();
    }

    @Override
    public String toString() {
        return "%s %s -> %d %s"
                .formatted(response.request().method(), response.uri().getRawPath(), status(), body());
    }
}
