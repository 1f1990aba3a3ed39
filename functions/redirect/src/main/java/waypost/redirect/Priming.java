package waypost.redirect;

import java.time.Duration;
import waypost.home.Metrics;
import waypost.lambda.Snapshot;

/**
 * What goes into the snapshot. A restored environment has a fraction of a core, so whatever it still had to load or
 * compile would be paid for by viewers.
 */
final class Priming {
    /** For each of the two stages. Lambda allows 130 s for everything before a snapshot. */
    static final Duration STAGE_LIMIT = Duration.ofSeconds(10);

    private static final int REAL_READS = 2000;

    private Priming() {}

    static Snapshot of(Taps taps, Metrics metrics, Duration stageLimit) {
        return new Snapshot(() -> prime(taps, metrics, stageLimit), taps::forget);
    }

    static void repeat(int times, Duration limit, Runnable step) {
        long deadline = System.nanoTime() + limit.toNanos();
        int done = 0;
        do {
            step.run();
        } while (++done < times && System.nanoTime() - deadline < 0);
    }

    private static void prime(Taps taps, Metrics metrics, Duration stageLimit) {
        metrics.count("RedirectSnapshots", 1);
        metrics.flush();
        Rehearsal.run(stageLimit);
        // Only the real table warms credentials, TLS and HTTP.
        repeat(REAL_READS, stageLimit, () -> {
            taps.forget();
            taps.checkHealth();
        });
    }
}
