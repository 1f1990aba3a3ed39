package waypost.redirect;

import java.io.IOException;
import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;
import org.slf4j.LoggerFactory;
import waypost.home.Metrics;

/** SnapStart's hooks: warm the request path before the snapshot, and trust nothing that was read before it. */
final class Snapshot implements Resource {
    private final Taps taps;
    private final Metrics metrics;

    Snapshot(Taps taps, Metrics metrics) {
        this.taps = taps;
        this.metrics = metrics;
    }

    static Snapshot register(Taps taps, Metrics metrics) {
        Snapshot snapshot = new Snapshot(taps, metrics);
        Core.getGlobalContext().register(snapshot);
        return snapshot;
    }

    @Override
    public void beforeCheckpoint(Context<? extends Resource> context) {
        // An exception here would fail the deployment, or disable a version when Lambda renews its snapshot.
        try {
            Rehearsal.run();
            metrics.count("RedirectSnapshots", 1);
            metrics.flush();
            taps.checkHealth();
            LoggerFactory.getLogger(Snapshot.class).info("Primed for the snapshot");
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(Snapshot.class).warn("Priming was cut short, so first taps will be slower", e);
        }
        taps.forget();
    }

    @Override
    public void afterRestore(Context<? extends Resource> context) {
        taps.forget();
    }
}
