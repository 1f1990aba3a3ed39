package waypost.core.storage;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import waypost.core.json.Json;

/** A message on {@link QueueName#TASKS}. The type chooses who runs it; it may run more than once. */
public record Task(
        @JsonProperty("type") String type,
        @JsonProperty("body") JsonNode body) {
    public static Task of(String type, Object body) {
        return new Task(type, Json.tree(body));
    }

    public <T> T read(Class<T> bodyType) {
        return Json.read(body.toString(), bodyType);
    }

    public void sendTo(Queues queues, Duration delay) {
        queues.send(QueueName.TASKS, List.of(Json.write(this)), delay);
    }
}
