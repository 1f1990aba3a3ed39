package waypost.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import waypost.core.backend.Metrics;
import waypost.core.http.Reply;
import waypost.core.http.Request;

/** A management function behind API Gateway. */
public abstract class HttpFunction implements RequestStreamHandler {
    private final Metrics metrics;

    protected HttpFunction(Metrics metrics) {
        this.metrics = metrics;
    }

    public abstract Reply answer(Request request);

    /** Has SnapStart answer a request that changes nothing before it takes its snapshot. */
    protected final void primeWith(Request request) {
        new SnapStartHooks(() -> answer(request), () -> {}).register();
    }

    @Override
    public final void handleRequest(InputStream event, OutputStream response, Context context) throws IOException {
        Request request = HttpEvents.read(event);
        HttpEvents.write(Invocations.run(context, metrics, () -> answer(request)), response);
    }
}
