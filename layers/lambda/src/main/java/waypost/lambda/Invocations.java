package waypost.lambda;

import waypost.home.Metrics;
import java.util.function.Supplier;

import com.amazonaws.services.lambda.runtime.Context;
import software.amazon.lambda.powertools.logging.PowertoolsLogging;

/** Runs one invocation with its request id on every log line, and publishes its metrics however it ends. */
public final class Invocations {
    private Invocations() {}

    public static <T> T run(Context context, Metrics metrics, Supplier<T> work) {
        try {
            return PowertoolsLogging.withLogging(context, work);
        } finally {
            metrics.flush();
        }
    }
}
