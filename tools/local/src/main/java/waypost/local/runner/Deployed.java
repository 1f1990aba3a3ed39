package waypost.local.runner;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function's handler. As on Lambda it is made at its first call, and a start that fails is tried again. */
public final class Deployed<H> {
    private final Lambda function;
    private final Supplier<H> start;
    private volatile @Nullable H handler;
    private volatile boolean enabled = true;

    public Deployed(Lambda function, Supplier<H> start) {
        this.function = function;
        this.start = start;
    }

    public Lambda function() {
        return function;
    }

    /** Disabling it is like a reserved concurrency of zero: requests fail, and messages and lines wait. */
    public void setEnabled(boolean on) {
        enabled = on;
    }

    boolean isEnabled() {
        return enabled;
    }

    H handler() {
        H started = handler;
        return started == null ? startOnce() : started;
    }

    private synchronized H startOnce() {
        if (handler == null) {
            handler = start.get();
        }
        return handler;
    }
}
