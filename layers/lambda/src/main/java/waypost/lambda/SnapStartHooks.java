package waypost.lambda;

import java.util.ArrayList;
import java.util.List;
import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;
import org.slf4j.LoggerFactory;

/** SnapStart's hooks: warm the request path before the snapshot, and trust nothing that was read before it. */
public final class SnapStartHooks implements Resource {
    /** The runtime holds its hooks only weakly. */
    private static final List<SnapStartHooks> REGISTERED = new ArrayList<>();

    private final Runnable prime;
    private final Runnable forget;

    /** Priming may read, and must not write: Lambda repeats it whenever it renews the snapshot. */
    public SnapStartHooks(Runnable prime, Runnable forget) {
        this.prime = prime;
        this.forget = forget;
    }

    public void register() {
        REGISTERED.add(this);
        Core.getGlobalContext().register(this);
    }

    @Override
    public void beforeCheckpoint(Context<? extends Resource> context) {
        // An exception here would fail the deployment, or disable a version when Lambda renews its snapshot.
        try {
            prime.run();
            LoggerFactory.getLogger(SnapStartHooks.class).info("Primed for the snapshot");
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(SnapStartHooks.class)
                    .warn("Priming was cut short, so first calls will be slower", e);
        }
        forget.run();
    }

    @Override
    public void afterRestore(Context<? extends Resource> context) {
        forget.run();
    }
}
