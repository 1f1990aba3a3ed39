package waypost.bench.cost;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.events.SQSEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.bench.stops.RedirectFixture;
import waypost.bulk.BulkHandler;
import waypost.core.http.Percent;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.core.storage.ClickStream;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.TableName;
import waypost.create.CreateHandler;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.Crowd;
import waypost.lambda.HttpFunction;
import waypost.local.edge.Edge;
import waypost.local.edge.StandardLog;
import waypost.local.edge.WireRequest;
import waypost.local.runner.Deployed;
import waypost.local.runner.Gateway;
import waypost.local.runner.Invocation;
import waypost.local.runner.Lambda;
import waypost.manage.ManageHandler;
import waypost.redirect.RedirectHandler;
import waypost.rig.template.Deployment;
import waypost.rollup.Rollup;
import waypost.rollup.RollupWiring;
import waypost.rollup.StandardLogs;

/** A brand's day on the real functions. Each method gives the bill for a million of what it does. */
final class Workload {
    private static final int TAPS_PER_SECOND = 500;

    private final BilledBackend backend = new BilledBackend();
    private final Duration batchWindow = Duration.ofSeconds(
            Deployment.byDefault().parameters().at("/ClickBatchSeconds/Default").asInt());
    private final ManageHandler manage = new ManageHandler(backend);
    private final CreateHandler create = new CreateHandler(backend);
    private final Rollup rollup = RollupWiring.rollup(backend);
    private final StandardLogs standardLogs = RollupWiring.standardLogs(backend);
    private final Crowd crowd = new Crowd(1);
    private final String key;
    private long sequence = 1_000_000_000;

    Workload() {
        key = post(manage, MemoryBackend.OPERATOR_KEY, "/v1/admin/brands", """
                {"name": "Shop", "destinationHosts": ["shop.example"], "requestsPerMinute": 1000000}""")
                .path("apiKey")
                .asText();
    }

    /** Made one by one through the API, ten a second. */
    Bill singleLinks(int count, List<String> codes) {
        backend.settle();
        for (int i = 0; i < count; i++) {
            backend.clock.advance(Duration.ofMillis(100));
            codes.add(post(
                            create,
                            key,
                            "/v1/links",
                            Json.write(Map.of("destination", "https://shop.example/products/" + i)))
                    .path("code")
                    .asText());
        }
        return backend.settle().perMillion(count);
    }

    Bill campaignLinks(int count, List<String> codes) {
        backend.settle();
        String campaign = post(manage, key, "/v1/campaigns", """
                {"name": "Sale", "destination": "https://shop.example/sale?c={id}"}""").path("id").asText();
        JsonNode job = post(manage, key, "/v1/campaigns/" + campaign + "/jobs", "{}");
        String upload = Percent.decode(job.path("uploadUrl").asText()).split("/", 2)[1];
        String rows =
                IntStream.range(0, count).mapToObj(i -> "C" + (10_000_000 + i)).collect(Collectors.joining("\n"));
        backend.objects.put(Bucket.FILES, upload, ("id\n" + rows).getBytes(UTF_8));
        post(manage, key, "/v1/jobs/" + job.path("id").asText() + "/start", "");
        runJobSteps();
        backend.tables.items(TableName.LINKS).stream()
                .filter(item -> item.key().partition().startsWith("link#")
                        && item.indexes().isEmpty())
                .map(item -> item.read(Link.class).key().code().text())
                .sorted()
                .forEach(codes::add);
        if (codes.size() != count) {
            throw new IllegalStateException("the job made " + codes.size() + " of " + count + " links");
        }
        return backend.settle().perMillion(count);
    }

    /** Taps of these codes in turn, at one edge and on one shard. */
    Bill taps(List<String> codes) {
        return taps(codes, Duration.ofSeconds(1).dividedBy(TAPS_PER_SECOND));
    }

    /** Taps so far apart that each is a stream batch of its own, though they share standard log files. */
    Bill loneTaps(List<String> codes) {
        return taps(codes, batchWindow.multipliedBy(3));
    }

    Duration batchWindow() {
        return batchWindow;
    }

    private Bill taps(List<String> codes, Duration gap) {
        backend.settle();
        Gateway redirect = new Gateway(
                new Deployed<>(
                        Lambda.REDIRECT,
                        () -> new RedirectHandler(
                                backend.tables(), backend.settings(), backend.clock, backend.metrics)),
                Runnable::run,
                backend.clock);
        List<ClickStream.Entry> lines = new ArrayList<>();
        Edge edge = new Edge(
                request -> {
                    throughGateway(Lambda.REDIRECT);
                    return redirect.answer(request);
                },
                MemoryBackend.ORIGIN_SECRET,
                backend.clock,
                line -> lines.add(new ClickStream.Entry(Long.toString(++sequence), backend.clock.instant(), line)));
        int perBatch = (int) Math.max(1, batchWindow.dividedBy(gap));
        for (int from = 0; from < codes.size(); from += perBatch) {
            for (String code : codes.subList(from, Math.min(codes.size(), from + perBatch))) {
                backend.clock.advance(gap);
                tap(edge, code);
            }
            backend.invoke(Lambda.ROLLUP);
            rollup.take("shardId-000000000000", List.copyOf(lines.subList(from, lines.size())));
        }
        readAsStandardLog(lines);
        return backend.settle().perMillion(codes.size());
    }

    private void tap(Edge edge, String code) {
        Client client = crowd.next();
        Map<String, String> headers =
                Map.of("host", "wp.example", "user-agent", client.agent(), "cloudfront-viewer-country", "IN");
        RedirectFixture.checkRedirect(edge.answer(WireRequest.of("GET", "/" + code, headers, client.address()))
                .join());
        Stream.of(Charge.EDGE_REQUEST, Charge.EDGE_FUNCTION, Charge.EDGE_FUNCTION, Charge.LOG_LINE, Charge.STREAM_PUT)
                .forEach(charge -> backend.bill().add(charge, 1));
    }

    private void readAsStandardLog(List<ClickStream.Entry> lines) {
        new StandardLog(backend.objects).deliver("edge", lines);
        for (ObjectStore.Entry file :
                backend.objects.list(Bucket.RAW_LOGS, ObjectStore.STANDARD_LOGS).toList()) {
            throughQueue(Lambda.LOG_FILES);
            standardLogs.take(file.key());
            backend.objects.delete(Bucket.RAW_LOGS, file.key());
        }
    }

    private void runJobSteps() {
        BulkHandler bulk = new BulkHandler(backend);
        while (!backend.queues.pending(QueueName.JOBS).isEmpty()) {
            List<Queues.Message> next = backend.queues.receive(QueueName.JOBS, 1, Duration.ofHours(1));
            SQSEvent.SQSMessage message = new SQSEvent.SQSMessage();
            message.setMessageId(next.getFirst().id());
            message.setReceiptHandle(next.getFirst().receipt());
            message.setBody(next.getFirst().body());
            message.setAttributes(Map.of());
            SQSEvent event = new SQSEvent();
            event.setRecords(List.of(message));
            throughQueue(Lambda.BULK);
            bulk.handleRequest(event, new Invocation(Lambda.BULK));
            backend.queues.acknowledge(QueueName.JOBS, next.getFirst());
        }
    }

    private JsonNode post(HttpFunction function, String bearer, String path, String body) {
        throughGateway(function instanceof CreateHandler ? Lambda.CREATE : Lambda.MANAGE);
        Map<String, String> headers = Map.of("authorization", "Bearer " + bearer, "content-type", "application/json");
        Reply reply = function.answer(new Request("POST", path, "", headers, body.getBytes(UTF_8), "192.0.2.1"));
        String answer = new String(reply.body(), UTF_8);
        if (reply.status() >= 300) {
            throw new IllegalStateException(path + " answered " + answer);
        }
        return Json.read(answer, JsonNode.class);
    }

    private void throughGateway(Lambda function) {
        backend.bill().add(Charge.API_REQUEST, 1);
        backend.invoke(function);
    }

    /** A message is sent, received and deleted. */
    private void throughQueue(Lambda function) {
        backend.bill().add(Charge.QUEUE_REQUEST, 3);
        backend.invoke(function);
    }
}
