package waypost.core.storage;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.json.Json;

/**
 * A message for the housekeeping function. The type chooses its queue and who runs it; it may run more than once.
 *
 * @param brandId whose turn on the queue the task takes; absent from the platform's own tasks
 */
public record Task(
        @JsonProperty("type") String type,
        @JsonProperty("body") JsonNode body,
        @JsonProperty("brandId") @Nullable String brandId)
        implements Stored {
    private record Route(QueueName queue, @Nullable String group) {}

    /** A task that needs no body. */
    public static Task of(String type) {
        return new Task(type, Json.tree(Map.of()), null);
    }

    public static Task of(String type, Stored body) {
        return new Task(type, Json.tree(body), null);
    }

    public static void sendAll(List<Task> tasks, Queues queues, Duration delay) {
        Map<Route, List<String>> bodies = new LinkedHashMap<>();
        for (Task task : tasks) {
            bodies.computeIfAbsent(new Route(task.queue(), task.brandId()), _ -> new ArrayList<>())
                    .add(Json.write(task));
        }
        bodies.forEach((route, ofRoute) -> queues.send(route.queue(), route.group(), ofRoute, delay));
    }

    public Task forBrand(String id) {
        return new Task(type, body, id);
    }

    /** Where the task is sent. Housekeeping runs any task from any of these queues. */
    public QueueName queue() {
        return switch (type) {
            case "refresh-feeds",
                    "screen-links",
                    "screen-campaign",
                    "screen-job",
                    "screen-link-batch",
                    "rescreen-links",
                    "rescreen-entry",
                    "screen-domains",
                    "announce-host-block" -> QueueName.SCREENING;
            case "brand-event", "deliver-webhook", "send-outbox", "retry-webhooks", "send-clicks", "send-link-events" ->
                QueueName.DELIVERIES;
            case "count-rates", "count-clicks", "search-links" -> QueueName.REPORTS;
            default -> QueueName.TASKS;
        };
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
