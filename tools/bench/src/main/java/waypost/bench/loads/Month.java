package waypost.bench.loads;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import waypost.clicks.warehouse.DayRepository;
import waypost.core.json.Json;
import waypost.core.routing.Utm;
import waypost.core.storage.ClickStream;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Sleeper;
import waypost.core.storage.Task;
import waypost.core.storage.Warehouse;
import waypost.embedded.folder.DataFolder;
import waypost.housekeeping.TaskHandler;
import waypost.housekeeping.compaction.LogCompaction;
import waypost.kit.Interceptor;
import waypost.kit.MemoryBackend;
import waypost.kit.bed.Scan;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.Crowd;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;
import waypost.local.edge.StandardLog;
import waypost.local.runner.Lambda;
import waypost.manage.ManageHandler;
import waypost.rollup.LogFileHandler;
import waypost.rollup.Rollup;
import waypost.rollup.RollupWiring;

/**
 * Thirty days of a large and a small brand's taps, through the real rollup, compaction and close. It ends at noon, with two days
 * open. Those have both edge logs, and their last hours come in the local process's small batches.
 */
final class Month implements AutoCloseable {
    static final int DAYS = 30;

    private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");
    private static final Instant END = START.plus(Duration.ofDays(DAYS));
    private static final Instant OPEN_FROM = END.minus(Duration.ofHours(36));
    private static final Instant SMALL_BATCHES_FROM = END.minus(Duration.ofHours(2));
    private static final Duration LOCAL_BATCH = Duration.ofMillis(500);
    private static final Duration STEP = Duration.ofMinutes(15);
    private static final Duration STEP_OF_OLD_DAYS = Duration.ofHours(3);
    private static final double PEOPLE_SHARE = 0.92;
    private static final int LINKS = 200;
    private static final List<String> SOURCES = List.of("sms", "sms", "poster", "newsletter", "instagram");

    /** {@code clicks} counts those from phones in India, which the reports must show. */
    record Sender(String key, List<String> codes, double tapsPerMilli, LongAdder clicks) {}

    final FolderHome home;
    final ManageHandler manage;
    final Sender large;
    final Sender small;

    private final TaskHandler tasks;
    private final Rollup rollup;
    private final Crowd crowd = new Crowd(1);
    private final SplittableRandom random = new SplittableRandom(1);
    private final Zipf popularity = new Zipf(Zipf.shares(LINKS));
    private final List<ClickStream.Entry> forStandardLog = new ArrayList<>();
    private final AthenaScans scans;
    private List<?> lastQuery = List.of();
    private long sequence;

    Month(Path folder, int largeClicks, int smallClicks) throws IOException {
        home = new FolderHome(folder, START) {
            // A request that waits for a report's task runs it.
            @Override
            public Sleeper sleeper() {
                return _ -> work(QueueName.REPORTS);
            }

            @Override
            public Warehouse warehouse() {
                return Interceptor.wrap(Warehouse.class, super.warehouse(), (_, arguments, call) -> {
                    lastQuery = Arrays.asList(arguments);
                    return call.get();
                });
            }
        };
        scans = new AthenaScans(new DataFolder(folder));
        manage = new ManageHandler(home);
        tasks = new TaskHandler(home);
        rollup = RollupWiring.rollup(home);
        large = newSender(largeClicks);
        small = newSender(smallClicks);
        while (home.clock.instant().isBefore(END)) {
            step();
        }
    }

    /** What Athena would read for the last query. */
    Scan lastScan() {
        List<String> parameters =
                ((List<?>) lastQuery.get(1)).stream().map(String::valueOf).toList();
        return scans.of("report", String.valueOf(lastQuery.getFirst()), parameters);
    }

    @Override
    public void close() throws IOException {
        scans.close();
        home.close();
    }

    private Sender newSender(int clicks) {
        Map<String, ?> brand =
                Map.of("name", "Brand", "timeZone", "Asia/Kolkata", "destinationHosts", List.of("example.com"));
        JsonNode made =
                Functions.call(manage, MemoryBackend.OPERATOR_KEY, "POST", "/v1/admin/brands", Json.write(brand));
        String key = made.path("apiKey").asText();
        List<String> codes =
                Stream.generate(() -> Codes.next(random)).limit(LINKS).toList();
        for (int i = 0; i < LINKS; i++) {
            home.tables.put(
                    TestLinks.single(made.path("id").asText(), codes.get(i)).toItem());
            Functions.call(
                    manage,
                    key,
                    "PATCH",
                    "/v1/links/" + codes.get(i),
                    Json.write(Map.of("tags", List.of("tag" + i % 10))));
        }
        return new Sender(
                key, codes, clicks / PEOPLE_SHARE / Duration.between(START, END).toMillis(), new LongAdder());
    }

    private void step() {
        Instant from = home.clock.instant();
        Duration step = from.isBefore(OPEN_FROM) ? STEP_OF_OLD_DAYS : STEP;
        Duration batch = from.isBefore(SMALL_BATCHES_FROM) ? step : LOCAL_BATCH;
        for (long left = step.dividedBy(batch); left > 0; left--) {
            takeBatch(batch);
        }
        RollupWiring.counter(home).run();
        if (!forStandardLog.isEmpty()) {
            new StandardLog(home.objects()).deliver("edge", forStandardLog);
            forStandardLog.clear();
            LogFileHandler files = new LogFileHandler(home);
            drain(QueueName.LOG_FILES, message -> Functions.deliver(Lambda.LOG_FILES, files, message));
        }
        if (!from.isBefore(OPEN_FROM)) {
            tasks.run(Task.of(LogCompaction.TASK));
        }
        tasks.run(Task.of(DayRepository.CLOSE_TASK));
        work(QueueName.TASKS);
    }

    private void takeBatch(Duration length) {
        Instant from = home.clock.instant();
        home.clock.advance(length);
        List<ClickStream.Entry> entries = new ArrayList<>();
        for (Sender sender : List.of(large, small)) {
            for (long left = (long) (sender.tapsPerMilli() * length.toMillis() + random.nextDouble());
                    left > 0;
                    left--) {
                LoggedTap tap = tap(sender, from.plusMillis(random.nextLong(length.toMillis())));
                entries.add(new ClickStream.Entry(Long.toString(++sequence), tap.at(), tap.realTimeLine()));
            }
        }
        if (!entries.isEmpty()) {
            rollup.take("shard", entries);
        }
        if (!from.isBefore(OPEN_FROM)) {
            forStandardLog.addAll(entries);
        }
    }

    private LoggedTap tap(Sender sender, Instant at) {
        Client client = crowd.next();
        if (!Crowd.isBot(client)
                && client.country().equals("IN")
                && client.agent().contains("Mobile")) {
            sender.clicks().increment();
        }
        String source = SOURCES.get(random.nextInt(SOURCES.size()));
        return LoggedTap.of(at, "/" + sender.codes().get(popularity.draw(random)), client)
                .with(new LoggedTap.Facts(
                        source.equals("poster"), false, 0, new Utm(source, "link", "spring", null, null)));
    }

    /** Runs the queue's tasks, and those that they send. */
    private void work(QueueName queue) {
        drain(queue, message -> tasks.run(Json.read(message.body(), Task.class)));
    }

    private void drain(QueueName queue, Consumer<Queues.Message> worker) {
        while (!home.queues.pending(queue).isEmpty()) {
            List<Queues.Message> messages = home.queues.receive(queue, 10, Duration.ofMinutes(15));
            if (messages.isEmpty()) {
                return;
            }
            messages.forEach(worker.andThen(message -> home.queues.acknowledge(queue, message)));
        }
    }
}
