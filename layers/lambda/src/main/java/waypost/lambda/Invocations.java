package waypost.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.lambda.powertools.logging.PowertoolsLogging;
import waypost.core.backend.Metrics;

/** Runs one invocation with its request id on every log line, and publishes its metrics however it ends. */
public final class Invocations {
    private Invocations() {}

    public static <T> T run(@Nullable Context context, Metrics metrics, Supplier<T> work) {
        try {
            return PowertoolsLogging.withLogging(context, work);
        } finally {
            metrics.flush();
        }
    }
}
