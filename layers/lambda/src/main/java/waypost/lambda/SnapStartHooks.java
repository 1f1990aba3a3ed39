package waypost.lambda;

import java.util.ArrayList;
import java.util.List;
import org.crac.Context;
import org.crac.Core;
import org.crac.Resource;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** SnapStart's hooks: warm the request path before the snapshot, and trust nothing that was read before it. */
public final class SnapStartHooks implements Resource {
    /** The key by which {@code log4j2.xml} knows a made-up request. */
    private static final String MADE_UP = "made_up";

    /** The runtime holds its hooks only weakly. */
    private static final List<SnapStartHooks> REGISTERED = new ArrayList<>();

    private final Runnable prime;
    private final Runnable forget;

    /** Priming may read, and must not write: Lambda repeats it whenever it renews the snapshot. */
    public SnapStartHooks(Runnable prime, Runnable forget) {
        this.prime = prime;
        this.forget = forget;
    }

    /** Marks this thread's request as made up, until its invocation or priming ends. */
    public static void leaveOutOfAccessLog() {
        MDC.put(MADE_UP, "true");
    }

    public void register() {
        REGISTERED.add(this);
        Core.getGlobalContext().register(this);
    }

    @Override
    public void beforeCheckpoint(Context<? extends Resource> context) {
        // An exception here would fail the deployment, or disable a version when Lambda renews its snapshot.
        try {
            primeAndUnmark();
            LoggerFactory.getLogger(SnapStartHooks.class).info("Primed for the snapshot");
        } catch (RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(SnapStartHooks.class)
                    .warn("Priming was cut short, so first calls will be slower", e);
        }
        forget.run();
    }

    private void primeAndUnmark() {
        try {
            prime.run();
        } finally {
            MDC.remove(MADE_UP);
        }
    }

    @Override
    public void afterRestore(Context<? extends Resource> context) {
        forget.run();
    }
}
