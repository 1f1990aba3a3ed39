package waypost.lambda;

import java.time.Duration;

/** Repeats priming's work until it is compiled, within a limit. A rehearsal comes first, and then reads of real stores. */
public final class PrimingStages {
    /** For each of the two stages. Lambda allows 130 s for everything before a snapshot. */
    public static final Duration LIMIT = Duration.ofSeconds(10);

    /** Where the runtime puts an invocation's trace id, for the SDK and the log to find. */
    private static final String TRACE_PROPERTY = "com.amazonaws.xray.traceHeader";

    private PrimingStages() {}

    /** Takes the step at least once, and starts none after the limit. */
    public static void repeat(int times, Duration limit, Runnable step) {
        long deadline = System.nanoTime() + limit.toNanos();
        int done = 0;
        do {
            step.run();
        } while (++done < times && System.nanoTime() - deadline < 0);
    }

    /** Repeats a round that reaches no real service. It gets a trace id, since with one the SDK takes another path. */
    public static void rehearse(int rounds, Duration limit, Runnable round) {
        System.setProperty(TRACE_PROPERTY, "Root=1-00000000-000000000000000000000001;Sampled=0");
        try {
            repeat(rounds, limit, round);
        } finally {
            System.clearProperty(TRACE_PROPERTY);
        }
    }
}
