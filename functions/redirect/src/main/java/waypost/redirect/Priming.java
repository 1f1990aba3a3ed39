package waypost.redirect;

import java.time.Duration;
import waypost.core.backend.Metrics;
import waypost.lambda.SnapStartHooks;

/**
 * What goes into the snapshot. A restored environment has a fraction of a core, so whatever it still had to load or
 * compile would be paid for by viewers.
 */
final class Priming {
    /** For each of the two stages. Lambda allows 130 s for everything before a snapshot. */
    static final Duration STAGE_LIMIT = Duration.ofSeconds(10);

    private static final int CONNECTIONS = 100;
    private static final int READS_FOR_EACH = 10;

    private Priming() {}

    static SnapStartHooks of(TapService taps, Runnable hangUp, Metrics metrics, Duration stageLimit) {
        return new SnapStartHooks(() -> prime(taps, hangUp, metrics, stageLimit), () -> {
            taps.forget();
            hangUp.run();
        });
    }

    static void repeat(int times, Duration limit, Runnable step) {
        long deadline = System.nanoTime() + limit.toNanos();
        int done = 0;
        do {
            step.run();
        } while (++done < times && System.nanoTime() - deadline < 0);
    }

    private static void prime(TapService taps, Runnable hangUp, Metrics metrics, Duration stageLimit) {
        metrics.count("RedirectSnapshots", 1);
        metrics.flush();
        Rehearsal.run(stageLimit);
        // Only the real table warms credentials, TLS and HTTP.
        repeat(CONNECTIONS, stageLimit, () -> {
            hangUp.run();
            for (int read = 0; read < READS_FOR_EACH; read++) {
                taps.forget();
                taps.checkHealth();
            }
        });
    }
}
