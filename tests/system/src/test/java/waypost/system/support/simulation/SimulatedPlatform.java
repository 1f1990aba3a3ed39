package waypost.system.support.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.bulk.BulkHandler;
import waypost.clicks.log.Click;
import waypost.clicks.round.BlobStore;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;
import waypost.core.storage.Bucket;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Task;
import waypost.core.storage.Tokens;
import waypost.create.CreateHandler;
import waypost.housekeeping.TaskHandler;
import waypost.kit.MemoryBackend;
import waypost.lambda.HttpFunction;
import waypost.manage.ManageHandler;
import waypost.management.job.JobFiles;
import waypost.rollup.RollupWiring;
import waypost.rollup.summary.Summaries;
import waypost.rollup.summary.Summary;
import waypost.system.support.Uploads;

/**
 * The management API and housekeeping on a backend in memory, for tests that run schedules over days of a manual clock.
 */
public final class SimulatedPlatform {
    private final MemoryBackend backend;
    private final ManageHandler manage;
    private final CreateHandler create;
    private final TaskHandler tasks;

    public SimulatedPlatform(MemoryBackend backend) {
        this.backend = backend;
        this.manage = new ManageHandler(backend);
        this.create = new CreateHandler(backend);
        this.tasks = new TaskHandler(backend);
    }

    /** A brand, or the operator. */
    public final class User {
        public final String id;
        private final String key;

        private User(String id, String key) {
            this.id = id;
            this.key = key;
        }

        public User inFolders(List<String> folders) {
            return viewer("folders", folders);
        }

        public User withScopes(String... scopes) {
            return viewer("scopes", List.of(scopes));
        }

        /** A new viewer's key of the same brand. */
        private User viewer(String narrowedBy, List<String> values) {
            Map<String, ?> request = Map.of("name", "Narrowed", "role", "viewer", narrowedBy, values);
            return new User(id, send("POST", "/v1/keys", request).path("apiKey").asText());
        }

        /** Gives the body, which is a problem if the call was refused. */
        public JsonNode attempt(String method, String path, Object body) {
            String text = exchange(method, path, body);
            return Json.read(text.isEmpty() ? "{}" : text, JsonNode.class);
        }

        public String text(String path) {
            return exchange("GET", path, Map.of());
        }

        private String exchange(String method, String path, Object body) {
            String[] target = (path + "?").split("\\?", -1);
            HttpFunction api = method.equals("POST") && path.equals("/v1/links") ? create : manage;
            Reply reply = api.answer(new Request(
                    method,
                    target[0],
                    target[1],
                    Map.of("authorization", "Bearer " + key),
                    Json.write(body).getBytes(UTF_8),
                    "192.0.2.1"));
            return new String(reply.body(), UTF_8);
        }

        public JsonNode send(String method, String path, Object body) {
            JsonNode answer = attempt(method, path, body);
            assertThat(answer.has("detail")).as(answer::toString).isFalse();
            return answer;
        }

        public JsonNode send(String method, String path) {
            return send(method, path, Map.of());
        }
    }

    public User operator() {
        return new User("operator", MemoryBackend.OPERATOR_KEY);
    }

    public User newBrand() {
        JsonNode brand = operator()
                .send(
                        "POST",
                        "/v1/admin/brands",
                        Map.of("name", "Shop", "destinationHosts", List.of("*"), "requestsPerMinute", 1_000_000));
        return new User(brand.path("id").asText(), brand.path("apiKey").asText());
    }

    /** Puts taps in a brand's click feed, and gives their ids. */
    public List<String> tap(String brandId, int count) {
        return tap(Collections.nCopies(count, brandId));
    }

    /** One tap for each of these. */
    public List<String> tap(List<String> brandIds) {
        return tap(brandIds, "~/Ab3dE7k", null);
    }

    /** The same for one link, by people or by a kind of bot. */
    public List<String> tap(List<String> brandIds, String linkId, @Nullable String bot) {
        backend.clock.advance(Duration.ofSeconds(1));
        List<Click> clicks = brandIds.stream()
                .map(brandId -> new Click(
                        Click.FORMAT,
                        Tokens.random(56),
                        backend.clock.millis(),
                        "0",
                        Long.toString(backend.clock.millis()),
                        brandId,
                        linkId,
                        null,
                        null,
                        "GET",
                        302,
                        bot,
                        1,
                        "v",
                        "n",
                        null,
                        "agent",
                        "phone",
                        "android",
                        "chrome",
                        "IN",
                        "Pune",
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null))
                .toList();
        Summaries summaries = new Summaries(backend.tables, new BlobStore(backend.objects), 0, backend.clock);
        summaries.append("0", summaries.last("0"), clicks, Summary.of(List.of(), clicks), false);
        RollupWiring.counter(backend).run();
        return clicks.stream().map(Click::requestId).toList();
    }

    /** Runs a file in the campaign at this path, and gives its result. */
    public String upload(User brand, String campaign, String file) throws IOException {
        return run(brand, brand.send("POST", campaign + "/jobs").path("id").asText(), file);
    }

    /** Gives a job its file, and gives its result. */
    public String run(User brand, String job, String file) throws IOException {
        backend.objects().put(Bucket.FILES, JobFiles.upload(job), file.getBytes(UTF_8));
        brand.send("POST", "/v1/jobs/" + job + "/start");
        return resultOf(job);
    }

    /** Runs all jobs to their end, and gives this one's result. */
    public String resultOf(String job) throws IOException {
        BulkHandler bulk = new BulkHandler(backend);
        while (!backend.queues.pending(QueueName.JOBS, QueueName.SMALL_JOBS).isEmpty()) {
            QueueName queue = backend.queues.pending(QueueName.JOBS).isEmpty() ? QueueName.SMALL_JOBS : QueueName.JOBS;
            Queues.Message message =
                    backend.queues.receive(queue, 1, Duration.ofMinutes(15)).getFirst();
            SQSEvent.SQSMessage record = new SQSEvent.SQSMessage();
            record.setMessageId(message.id());
            record.setReceiptHandle(message.receipt());
            record.setBody(message.body());
            record.setAttributes(Map.of());
            SQSEvent event = new SQSEvent();
            event.setRecords(List.of(record));
            assertThat(bulk.handleRequest(event, null).getBatchItemFailures()).isEmpty();
            backend.queues.acknowledge(queue, message);
        }
        try (InputStream result = backend.objects()
                .open(Bucket.FILES, "jobs/" + job + "/result.csv")
                .orElseThrow()) {
            return new String(result.readAllBytes(), UTF_8);
        }
    }

    public static List<String> codesIn(String result) {
        return Uploads.column(result, "short_url").stream()
                .map(url -> url.substring(url.lastIndexOf('/') + 1))
                .toList();
    }

    public void run(String schedule) {
        tasks.run(Task.of(schedule));
    }

    /** Runs a schedule at each step of a stretch of time. */
    public void runFor(String schedule, Duration length, Duration step) {
        for (long left = length.dividedBy(step); left > 0; left--) {
            backend.clock.advance(step);
            run(schedule);
        }
    }

    /** Runs the tasks that are queued now, and none that they send. */
    public void runQueued() {
        Map<QueueName, List<Queues.Message>> queued = new EnumMap<>(QueueName.class);
        for (QueueName queue : List.of(QueueName.SCREENING, QueueName.DELIVERIES, QueueName.REPORTS, QueueName.TASKS)) {
            queued.put(queue, backend.queues.receive(queue, 10, Duration.ofMinutes(15)));
        }
        queued.forEach((queue, messages) -> messages.forEach(message -> {
            tasks.run(Json.read(message.body(), Task.class));
            backend.queues.acknowledge(queue, message);
        }));
    }
}
