package waypost.system.support.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import waypost.core.json.Json;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Task;
import waypost.housekeeping.HousekeepingWiring;
import waypost.housekeeping.TaskHandler;
import waypost.housekeeping.webhook.Receivers;
import waypost.kit.MemoryBackend;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.FunctionConfig;
import waypost.kit.bed.QueueMapping;
import waypost.kit.bed.TestBed;
import waypost.management.webhook.BrandEvent;

/** Webhooks on the test bed, with receivers that take simulated time. Nothing is sent over a network. */
public final class DeliveryTrial {
    public static final FunctionConfig HOUSEKEEPING = new FunctionConfig("housekeeping", 2048, Duration.ofMinutes(15));

    private static final int ENVIRONMENTS = 20;
    private static final Duration ROUND_TRIP = Duration.ofMillis(200);

    public record Call(Instant at, String id, String body) {}

    public final MemoryBackend home = new MemoryBackend();
    public final TestBed bed = new TestBed(home, Conditions.AWS);
    public final SimulatedPlatform platform = new SimulatedPlatform(home);

    private final Map<String, Subscriber> subscribers = new HashMap<>();

    /** A brand with one webhook. */
    public final class Subscriber {
        public final SimulatedPlatform.User brand = platform.newBrand();
        public final List<Call> calls = new ArrayList<>();
        public final String webhook;
        private Supplier<Receivers.Outcome> answer = () -> Receivers.Outcome.accepted(204);

        private Subscriber(String url) {
            webhook = "/v1/webhooks/"
                    + brand.send("POST", "/v1/webhooks", Map.of("url", url))
                            .path("id")
                            .asText();
        }

        public void answer(Supplier<Receivers.Outcome> newAnswer) {
            answer = newAnswer;
        }

        public void accept() {
            answer(() -> Receivers.Outcome.accepted(204));
        }

        public void hang() {
            answer(() -> {
                bed.simulation().sleep(Receivers.TIMEOUT);
                return Receivers.Outcome.timedOut(Receivers.TIMEOUT);
            });
        }

        public void publish(int events) {
            for (int i = 0; i < events; i++) {
                BrandEvent.of("evt_" + i, brand.id, "link.blocked", home.clock.instant(), Map.of())
                        .publish(home.queues);
            }
        }

        /** Makes a link, and gives its code. */
        public String create(String alias, Map<String, Object> fields) {
            Map<String, Object> request = new HashMap<>(fields);
            request.putAll(Map.of("alias", alias, "destination", "https://example.com/"));
            return brand.send("POST", "/v1/links", request).path("code").asText();
        }

        public JsonNode get(String path) {
            return brand.send("GET", webhook + path);
        }
    }

    public Subscriber subscribe() {
        String url = "https://hooks.shop.example/" + subscribers.size();
        subscribers.put(url, new Subscriber(url));
        return subscribers.get(url);
    }

    /** Runs a task in an environment of its own, and gives how long it took. */
    public Duration run(String task) {
        TaskHandler handler = newHandler();
        return bed.invoke(HOUSEKEEPING, () -> run(handler, Task.of(task))).took();
    }

    /** Runs the deliveries' tasks that are queued now. */
    public void workQueue() {
        for (Queues.Message message : home.queues.receive(QueueName.DELIVERIES, 10, HOUSEKEEPING.timeout())) {
            bed.invoke(HOUSEKEEPING, () -> run(newHandler(), Json.read(message.body(), Task.class)));
            home.queues.acknowledge(QueueName.DELIVERIES, message);
        }
    }

    /** From now on, the queue is worked and retries are scheduled whenever the simulation runs. */
    public QueueMapping startQueue() {
        bed.simulation().start(() -> {
            while (true) {
                bed.simulation().sleep(Duration.ofMinutes(1));
                Task.of("retry-webhooks").sendTo(home.queues);
            }
        });
        return QueueMapping.start(bed, QueueName.DELIVERIES, HOUSEKEEPING, ENVIRONMENTS, () -> {
            TaskHandler handler = newHandler();
            return message -> run(handler, Json.read(message.body(), Task.class));
        });
    }

    private static boolean run(TaskHandler handler, Task task) {
        handler.run(task);
        return true;
    }

    private TaskHandler newHandler() {
        return new TaskHandler(new HousekeepingWiring(bed, this::post), bed.metrics());
    }

    private Receivers.Outcome post(String url, Map<String, String> headers, String json) {
        Subscriber subscriber = subscribers.get(url);
        subscriber.calls.add(new Call(home.clock.instant(), headers.get("webhook-id"), json));
        bed.simulation().sleep(ROUND_TRIP);
        return subscriber.answer.get();
    }
}
