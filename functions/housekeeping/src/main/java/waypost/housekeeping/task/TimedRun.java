package waypost.housekeeping.task;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;

/**
 * One run of a task that is scheduled every minute. It does its work itself rather than send a task for each item, so
 * it takes one of housekeeping's environments however long the backlog, and never nears Lambda's recursion limit.
 */
public final class TimedRun {
    private static final Logger LOG = LoggerFactory.getLogger(TimedRun.class);

    /** Leaves the last item time to finish before the next run starts. */
    private static final Duration LENGTH = Duration.ofSeconds(45);

    private final Clock clock;
    private final Metrics metrics;
    private final String faultMetric;
    private final Instant end;

    public TimedRun(Clock clock, Metrics metrics, String faultMetric) {
        this.clock = clock;
        this.metrics = metrics;
        this.faultMetric = faultMetric;
        this.end = clock.instant().plus(LENGTH);
    }

    public boolean hasTime() {
        return clock.instant().isBefore(end);
    }

    /** An item that fails is logged and counted, and stays due for the next run, as do those that were not reached. */
    public <T> void forEach(Stream<T> items, int atOnce, Consumer<T> action) {
        Semaphore places = new Semaphore(atOnce);
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            items.takeWhile(_ -> {
                        places.acquireUninterruptibly();
                        return hasTime();
                    })
                    .forEach(item -> threads.execute(() -> {
                        try {
                            action.accept(item);
                        } catch (RuntimeException e) {
                            LOG.error("An item failed, and is left for the next run", e);
                            metrics.count(faultMetric, 1);
                        } finally {
                            places.release();
                        }
                    }));
        }
    }
}
