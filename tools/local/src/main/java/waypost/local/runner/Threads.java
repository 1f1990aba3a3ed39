package waypost.local.runner;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Threads of one priority. Each kind of work has its own, so that none can starve another. */
public final class Threads implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Threads.class);
    private static final Duration GRACE = Duration.ofSeconds(3);
    private static final Duration MAX_BACKOFF = Duration.ofSeconds(10);

    private final List<ExecutorService> all = new ArrayList<>();
    private final Priority priority;

    public Threads(Priority priority) {
        this.priority = priority;
    }

    /** Refuses work once so many tasks are waiting. */
    public synchronized ExecutorService pool(String name, int threads, int maxWaiting) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(maxWaiting), named(name));
        pool.allowCoreThreadTimeOut(true);
        all.add(pool);
        return pool;
    }

    /** Runs a step again and again, with a pause between. After a failure it waits longer, and goes on. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    public synchronized void repeat(String name, Duration firstAfter, Duration pause, Runnable step) {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(named(name));
        all.add(timer);
        AtomicInteger failures = new AtomicInteger();
        Runnable loggingFailures = () -> {
            try {
                step.run();
                failures.set(0);
            } catch (RuntimeException | Error e) {
                if (!timer.isShutdown()) {
                    report(name, failures.incrementAndGet(), e);
                }
            }
        };
        timer.scheduleWithFixedDelay(loggingFailures, firstAfter.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static void report(String name, int failures, Throwable cause) {
        if (failures == 1) {
            LOG.error("{} failed, and will be tried again", name, cause);
        } else {
            LOG.error("{} has failed {} times in a row: {}", name, failures, cause.toString());
        }
        try {
            Thread.sleep(Duration.ofSeconds(Math.min(failures, MAX_BACKOFF.toSeconds())));
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private ThreadFactory named(String name) {
        ThreadFactory threads = Thread.ofPlatform().name(name + "-", 1).daemon().factory();
        return work -> threads.newThread(() -> {
            priority.applyToThisThread();
            work.run();
        });
    }

    /** Gives running work a moment to finish. What is cut short is delivered again at the next start. */
    @Override
    public synchronized void close() {
        all.forEach(ExecutorService::shutdown);
        long deadline = System.nanoTime() + GRACE.toNanos();
        try {
            for (ExecutorService threads : all) {
                threads.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        all.forEach(ExecutorService::shutdownNow);
    }
}
