package waypost.scheduled;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import waypost.housekeeping.TaskHandler;
import waypost.http.Reply;
import waypost.http.Request;
import waypost.json.Json;
import waypost.kit.MemoryHome;
import waypost.manage.ManageHandler;
import waypost.storage.QueueName;
import waypost.storage.Queues;
import waypost.task.Task;

/** The management API and housekeeping on a home in memory, for tests that run schedules over days of a manual clock. */
final class Desk {
    private final MemoryHome home;
    private final ManageHandler manage;
    private final TaskHandler tasks;

    Desk(MemoryHome home) {
        this.home = home;
        this.manage = new ManageHandler(home);
        this.tasks = new TaskHandler(home);
    }

    /** A brand, or the operator. */
    final class User {
        final String id;
        private final String key;

        private User(String id, String key) {
            this.id = id;
            this.key = key;
        }

        /** Gives the body, which is a problem if the call was refused. */
        JsonNode attempt(String method, String path, Object body) {
            Reply reply = manage.answer(new Request(
                    method,
                    path,
                    "",
                    Map.of("authorization", "Bearer " + key),
                    Json.write(body).getBytes(UTF_8),
                    "192.0.2.1"));
            return Json.read(reply.body().length == 0 ? "{}" : new String(reply.body(), UTF_8), JsonNode.class);
        }

        JsonNode send(String method, String path, Object body) {
            JsonNode answer = attempt(method, path, body);
            assertThat(answer.has("detail")).as(answer::toString).isFalse();
            return answer;
        }

        JsonNode send(String method, String path) {
            return send(method, path, Map.of());
        }
    }

    User operator() {
        return new User("operator", MemoryHome.OPERATOR_KEY);
    }

    User newBrand() {
        JsonNode brand = operator()
                .send(
                        "POST",
                        "/v1/admin/brands",
                        Map.of("name", "Shop", "destinationHosts", List.of("*"), "requestsPerMinute", 1_000_000));
        return new User(brand.path("id").asText(), brand.path("apiKey").asText());
    }

    void run(String schedule) {
        tasks.run(Task.of(schedule, Map.of()));
    }

    /** Runs a schedule at each step of a stretch of time. */
    void runFor(String schedule, Duration length, Duration step) {
        for (long left = length.dividedBy(step); left > 0; left--) {
            home.clock.advance(step);
            run(schedule);
        }
    }

    /** Runs the tasks that are queued now, and none that they send. */
    void runQueued() {
        for (Queues.Message message : home.queues.receive(QueueName.TASKS, 10, Duration.ofMinutes(15))) {
            tasks.run(Json.read(message.body(), Task.class));
            home.queues.acknowledge(QueueName.TASKS, message);
        }
    }
}
