package waypost.system.support;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for what happens in the background. */
public final class Await {
    /** Generous, since it only bounds how long a failing test takes. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private Await() {}

    /** Reads until the value passes, and gives it. Fails with the last value if it never does. */
    public static <T> T until(Supplier<T> read, Predicate<T> passes) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (T value = read.get(); ; value = read.get()) {
            if (passes.test(value)) {
                return value;
            }
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("after " + PATIENCE.toSeconds() + " s it is still: " + value);
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }
}
