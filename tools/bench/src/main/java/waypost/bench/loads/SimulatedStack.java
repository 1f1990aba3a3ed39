package waypost.bench.loads;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import waypost.core.json.Json;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.StorageException;
import waypost.core.storage.Task;
import waypost.embedded.folder.DataFolder;
import waypost.housekeeping.HousekeepingWiring;
import waypost.housekeeping.TaskHandler;
import waypost.kit.bed.Bill;
import waypost.kit.bed.Charge;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.Invoked;
import waypost.kit.bed.QueueMapping;
import waypost.kit.bed.Scan;
import waypost.kit.bed.TestBed;
import waypost.kit.bed.TimedOutException;
import waypost.local.runner.Invocation;
import waypost.local.runner.Lambda;
import waypost.manage.ManageHandler;
import waypost.rig.template.Deployment;
import waypost.rollup.CounterHandler;
import waypost.rollup.LogFileHandler;

/** The whole back office on the test bed: the stream, the queues and the template's schedules. Tasks are billed by type. */
final class SimulatedStack implements AutoCloseable {
    static final String OBSERVER = "observer";
    static final Duration COUNTER_INTERVAL = Duration.ofMinutes(1);

    private static final int LOG_FILES_CONCURRENCY = 10;
    private static final int TASKS_CONCURRENCY = 20;

    final FolderHome home;
    final TestBed bed;
    final AthenaScans scans;
    final SimulatedReceivers receivers;
    final Population population;
    final Shards shards;
    final EdgeLogs logs;

    private final List<QueueMapping> mappings;
    private final List<RuntimeException> counterFailures = new ArrayList<>();
    private final List<Duration> counterRuns = new ArrayList<>();
    private final ManageHandler manage;

    SimulatedStack(Path folder, LoadShape shape, Instant start) throws IOException {
        home = new FolderHome(folder, start);
        home.variables.put("LINKS_WARM_READS", Integer.toString(shape.linksWarmReads()));
        scans = new AthenaScans(new DataFolder(folder));
        bed = new TestBed(
                home,
                home.clock,
                Conditions.AWS.withProcessorTime().withLinksWarmReads(shape.linksWarmReads()),
                this::scan);
        receivers = new SimulatedReceivers(bed.simulation());
        population = new Population(home, shape);
        shards = new Shards(bed, shape);
        logs = new EdgeLogs(shards, home.objects(), shape.edges());
        manage = new ManageHandler(bed);
        mappings = new ArrayList<>(BrandJobs.workers(bed));
        Collections.addAll(
                mappings,
                QueueMapping.start(
                        bed,
                        QueueName.LOG_FILES,
                        Functions.of(Lambda.LOG_FILES),
                        LOG_FILES_CONCURRENCY,
                        this::logFiles),
                tasksOn(QueueName.SCREENING),
                tasksOn(QueueName.DELIVERIES),
                tasksOn(QueueName.REPORTS),
                tasksOn(QueueName.TASKS));
        Deployment.byDefault()
                .schedules()
                .forEach((task, interval) -> every(interval, () -> {
                    bed.bill().add(new Bill.Line(task, Task.of(task).queue().name(), "", Charge.QUEUE_REQUEST), 1);
                    Task.of(task).sendTo(home.queues);
                }));
        startCounter();
    }

    /** Acts at each whole multiple of the interval, whenever the simulation runs. */
    void every(Duration interval, Runnable action) {
        bed.simulation().start(() -> {
            while (true) {
                bed.simulation().sleep(interval.minusMillis(bed.clock().millis() % interval.toMillis()));
                action.run();
            }
        });
    }

    void runUntil(Instant time) {
        bed.simulation().runFor(Duration.between(bed.clock().instant(), time));
    }

    /** Runs until a time, and gives the bill so far. */
    Bill billAt(Instant time) {
        runUntil(time);
        return bed.bill().times(1);
    }

    void checkNoFailure() {
        if (!failures().isEmpty()) {
            throw new IllegalStateException("an invocation failed", failures().getFirst());
        }
    }

    /** Runs in steps until the condition holds, and throws if that takes longer than the limit. */
    void runUntil(String what, Duration step, Duration limit, BooleanSupplier condition) {
        Instant end = bed.clock().instant().plus(limit);
        while (!condition.getAsBoolean()) {
            if (bed.clock().instant().isAfter(end)) {
                throw new IllegalStateException(
                        "gave up waiting until " + what,
                        failures().stream().findFirst().orElse(null));
            }
            bed.simulation().runFor(step);
        }
    }

    /** Asks the API, at a cost that is billed to no function of the stack. */
    Invoked<JsonNode> ask(String key, String target) {
        return bed.request(
                Functions.of(Lambda.MANAGE).named(OBSERVER), () -> Functions.call(manage, key, "GET", target, ""));
    }

    JsonNode get(String key, String target) {
        return ask(key, target).value();
    }

    /** Invocations that failed, and were or will be made again. */
    List<RuntimeException> failures() {
        return Stream.of(
                        shards.failures().stream(),
                        counterFailures.stream(),
                        mappings.stream().flatMap(mapping -> mapping.failures().stream()))
                .flatMap(failures -> failures)
                .toList();
    }

    /** How long each invocation of the counter took. */
    List<Duration> counterRuns() {
        return counterRuns;
    }

    @Override
    public void close() throws IOException {
        scans.close();
        home.close();
    }

    private Scan scan(String sql, List<String> parameters) {
        return scans.of(bed.runningFunction(), sql, parameters);
    }

    private void startCounter() {
        Deque<CounterHandler> idle = new ArrayDeque<>();
        every(
                COUNTER_INTERVAL,
                () -> bed.simulation().start(() -> {
                    CounterHandler handler = idle.isEmpty() ? new CounterHandler(bed) : idle.pop();
                    try {
                        counterRuns.add(bed.invoke(
                                        Functions.of(Lambda.COUNTER),
                                        () -> handler.handleRequest(Map.of(), new Invocation(Lambda.COUNTER)))
                                .took());
                        idle.push(handler);
                    } catch (StorageException | TimedOutException e) {
                        counterFailures.add(e);
                    }
                }));
    }

    private QueueMapping tasksOn(QueueName queue) {
        return QueueMapping.start(bed, queue, Functions.of(Lambda.HOUSEKEEPING), TASKS_CONCURRENCY, this::housekeeping);
    }

    private QueueMapping.Handler logFiles() {
        LogFileHandler handler = new LogFileHandler(bed);
        return message -> Functions.deliver(Lambda.LOG_FILES, handler, message);
    }

    private QueueMapping.Handler housekeeping() {
        TaskHandler handler = new TaskHandler(new HousekeepingWiring(bed, receivers), bed.metrics());
        return new QueueMapping.Handler() {
            @Override
            public boolean handle(Queues.Message message) {
                return Functions.deliver(Lambda.HOUSEKEEPING, handler, message);
            }

            @Override
            public String billedAs(String function, Queues.Message message) {
                return Json.read(message.body(), Task.class).type();
            }
        };
    }
}
