package waypost.core.storage;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import waypost.core.json.Json;

/** A message on {@link QueueName#TASKS}. The type chooses who runs it; it may run more than once. */
public record Task(
        @JsonProperty("type") String type,
        @JsonProperty("body") JsonNode body) implements Stored {
    /** A task that needs no body. */
    public static Task of(String type) {
        return new Task(type, Json.tree(Map.of()));
    }

    public static Task of(String type, Stored body) {
        return new Task(type, Json.tree(body));
    }

    public static void sendAll(List<Task> tasks, Queues queues, Duration delay) {
        if (!tasks.isEmpty()) {
            queues.send(QueueName.TASKS, tasks.stream().map(Json::write).toList(), delay);
        }
    }

    public <T> T read(Class<T> bodyType) {
        return Json.read(body.toString(), bodyType);
    }

    public void sendTo(Queues queues) {
        sendTo(queues, Duration.ZERO);
    }

    public void sendTo(Queues queues, Duration delay) {
        sendAll(List.of(this), queues, delay);
    }
}
