package waypost.local;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.DayRepository;
import waypost.core.backend.Backend;
import waypost.core.storage.QueueName;
import waypost.embedded.EmbeddedBackend;
import waypost.embedded.sqlite.ReaderPlaces;
import waypost.local.edge.StandardLog;
import waypost.local.runner.ClockWatch;
import waypost.local.runner.Priority;
import waypost.local.runner.QueueTrigger;
import waypost.local.runner.Schedule;
import waypost.local.runner.StreamReader;
import waypost.local.runner.StreamTrigger;
import waypost.local.runner.Threads;
import waypost.local.runner.TimerTrigger;
import waypost.management.job.FileExpiry;

/** All that happens after an answer is sent: logs, counting, queues and schedules. */
final class Background implements AutoCloseable {
    private static final Duration BATCH_WINDOW = Duration.ofMillis(500);
    private static final Duration COUNTER_INTERVAL = Duration.ofSeconds(1);
    private static final Duration STANDARD_LOG_INTERVAL = Duration.ofMinutes(5);
    private static final int STANDARD_LOG_LINES = 20_000;
    private static final Duration FIRST_STANDARD_LOG = Duration.ofMinutes(1);
    private static final Duration CLOCK_CHECK_INTERVAL = Duration.ofSeconds(5);

    private final Threads threads = new Threads(Priority.BACKGROUND);
    private final Platform platform;
    private final StreamTrigger rollup;
    private final TimerTrigger counter;
    private final StreamReader standardLog;
    private final Map<QueueName, QueueTrigger> queues = new EnumMap<>(QueueName.class);

    Background(Platform platform, Functions functions) {
        this.platform = platform;
        Backend host = platform.host();
        rollup = new StreamTrigger(functions.rollup, platform.clicks(), host.tables());
        counter = new TimerTrigger(functions.counter);
        standardLog = new StreamReader(
                ReaderPlaces.STANDARD_LOG,
                platform.clicks(),
                host.tables(),
                STANDARD_LOG_LINES,
                new StandardLog(host.objects())::deliver);
        queues.put(QueueName.JOBS, new QueueTrigger(QueueName.JOBS, host.queues(), functions.bulk, 3, threads));
        queues.put(
                QueueName.SMALL_JOBS,
                new QueueTrigger(QueueName.SMALL_JOBS, host.queues(), functions.bulk, 2, threads));
        queues.put(
                QueueName.SCREENING,
                new QueueTrigger(QueueName.SCREENING, host.queues(), functions.housekeeping, 4, threads));
        queues.put(
                QueueName.DELIVERIES,
                new QueueTrigger(QueueName.DELIVERIES, host.queues(), functions.housekeeping, 16, threads));
        queues.put(
                QueueName.REPORTS,
                new QueueTrigger(QueueName.REPORTS, host.queues(), functions.housekeeping, 4, threads));
        queues.put(
                QueueName.TASKS, new QueueTrigger(QueueName.TASKS, host.queues(), functions.housekeeping, 8, threads));
        queues.put(
                QueueName.LOG_FILES,
                new QueueTrigger(QueueName.LOG_FILES, host.queues(), functions.logFiles, 1, threads));
    }

    void start() {
        threads.repeat("rollup", Duration.ZERO, BATCH_WINDOW, rollup::catchUp);
        threads.repeat("counter", Duration.ZERO, COUNTER_INTERVAL, counter::fire);
        threads.repeat("standard-log", FIRST_STANDARD_LOG, STANDARD_LOG_INTERVAL, standardLog::catchUp);
        queues.forEach(
                (name, queue) -> threads.repeat("poll-" + name, Duration.ZERO, platform.pollInterval(), queue::poll));
        // On an emulator the schedules would keep the queue from ever emptying, so tests run the tasks themselves.
        if (platform instanceof FolderPlatform(EmbeddedBackend backend)) {
            startSchedules(backend);
        }
    }

    private void startSchedules(EmbeddedBackend backend) {
        ClockWatch clock = new ClockWatch(backend.clock(), System::nanoTime);
        DayRepository days = new DayRepository(backend.tables());
        for (Schedule schedule : Schedule.ALL) {
            Runnable send = () -> Schedule.send(schedule.task(), backend.queues());
            switch (schedule.task()) {
                // A close that an operator has asked for does not wait for the clock.
                case DayRepository.CLOSE_TASK ->
                    repeatWhile(
                            () -> clock.isSteady()
                                    || days.all().values().stream().anyMatch(DayRecord::queued),
                            schedule.task(),
                            schedule.interval(),
                            send);
                case FileExpiry.TASK -> repeatWhile(clock::isSteady, schedule.task(), schedule.interval(), send);
                default -> threads.repeat(schedule.task(), schedule.firstAfter(), schedule.interval(), send);
            }
        }
        repeatWhile(clock::isSteady, "sweep", EmbeddedBackend.SWEEP_INTERVAL, backend::sweep);
    }

    /** A step that falls due while it is not allowed runs as soon as it is. */
    private void repeatWhile(BooleanSupplier allowed, String name, Duration interval, Runnable step) {
        AtomicLong dueNanos = new AtomicLong(System.nanoTime());
        threads.repeat(name, CLOCK_CHECK_INTERVAL, CLOCK_CHECK_INTERVAL, () -> {
            if (allowed.getAsBoolean() && System.nanoTime() - dueNanos.get() >= 0) {
                dueNanos.set(System.nanoTime() + interval.toNanos());
                step.run();
            }
        });
    }

    void deliverStandardLog() {
        standardLog.catchUp();
    }

    /** Does or starts whatever is due, and says whether there was anything. */
    boolean step() {
        boolean busy = rollup.catchUp();
        busy |= counter.fire();
        for (QueueTrigger queue : queues.values()) {
            busy |= queue.poll();
        }
        return busy;
    }

    @Override
    public void close() {
        threads.close();
    }
}
