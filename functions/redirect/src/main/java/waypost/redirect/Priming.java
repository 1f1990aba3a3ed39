package waypost.redirect;

import java.time.Duration;
import waypost.core.backend.Metrics;
import waypost.lambda.PrimingStages;
import waypost.lambda.SnapStartHooks;

/**
 * What goes into the snapshot. A restored environment has a fraction of a core, so whatever it still had to load or
 * compile would be paid for by viewers.
 */
final class Priming {
    /** The quick compiler takes a method after 200 calls, and connecting calls most of its own once. */
    private static final int CONNECTIONS = 300;

    private static final int READS_FOR_EACH = 3;

    private Priming() {}

    static SnapStartHooks of(TapService taps, Runnable hangUp, Metrics metrics, Duration stageLimit) {
        return new SnapStartHooks(() -> prime(taps, hangUp, metrics, stageLimit), () -> {
            taps.forget();
            hangUp.run();
        });
    }

    private static void prime(TapService taps, Runnable hangUp, Metrics metrics, Duration stageLimit) {
        metrics.count("RedirectSnapshots", 1);
        metrics.flush();
        Rehearsal.run(stageLimit);
        // Only the real table warms credentials, TLS and HTTP.
        PrimingStages.repeat(CONNECTIONS, stageLimit, () -> {
            hangUp.run();
            for (int read = 0; read < READS_FOR_EACH; read++) {
                taps.forget();
                taps.checkHealth();
            }
        });
    }
}
