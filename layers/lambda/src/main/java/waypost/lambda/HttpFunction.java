package waypost.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import waypost.core.backend.Metrics;
import waypost.core.backend.Settings;
import waypost.core.http.Reply;
import waypost.core.http.Request;

/** A management function behind API Gateway. */
public abstract class HttpFunction implements RequestStreamHandler {
    private final Metrics metrics;
    private final ForwardedRequests forwarded;
    private final String failuresMetric;

    /** @param failuresMetric counts 5xx answers, which Lambda takes for successes and a rollout must not */
    protected HttpFunction(Metrics metrics, Settings settings, String failuresMetric) {
        this.metrics = metrics;
        this.forwarded = new ForwardedRequests(settings.originSecrets());
        this.failuresMetric = failuresMetric;
    }

    public abstract Reply answer(Request request);

    @Override
    public final void handleRequest(InputStream event, OutputStream response, @Nullable Context context)
            throws IOException {
        Request request = forwarded.asSent(HttpEvents.read(event));
        HttpEvents.write(Invocations.run(context, metrics, () -> counted(answer(request))), response);
    }

    /** A 502 is the fault of a sign-in provider or its settings, which no rollback would mend. */
    private Reply counted(Reply reply) {
        if (reply.status() >= 500 && reply.status() != 502) {
            metrics.count(failuresMetric, 1);
        }
        return reply;
    }
}
