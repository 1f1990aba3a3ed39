package waypost.redirect;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import waypost.core.backend.Metrics;
import waypost.core.backend.Settings;
import waypost.core.domain.SharedHosts;
import waypost.core.http.EdgeEcho;
import waypost.core.http.EdgeHeaders;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.storage.Tables;
import waypost.lambda.DynamoTables;
import waypost.lambda.HttpEvents;
import waypost.lambda.PowertoolsMetrics;
import waypost.lambda.PrimingStages;

/** Answers CloudFront's cache misses. It logs only failures: the edge log already has every tap. */
public final class RedirectHandler implements RequestStreamHandler {
    /** Open to anyone, because Route 53's health checks cannot send the secret header. */
    private static final String HEALTH_PATH = "/.well-known/waypost-health";

    private static final Logger LOG = LoggerFactory.getLogger(RedirectHandler.class);

    private final OriginGuard guard;
    private final SharedHosts sharedHosts;
    private final TapService taps;
    private final Metrics metrics;

    public RedirectHandler() {
        this(Settings.fromEnvironment(), new ConnectionPool(Apache5HttpClient.builder()));
    }

    private RedirectHandler(Settings settings, ConnectionPool connections) {
        this(
                DynamoTables.through(connections, settings, Clock.systemUTC()),
                settings,
                Clock.systemUTC(),
                new PowertoolsMetrics(settings));
        Priming.of(taps, connections::disconnect, metrics, PrimingStages.LIMIT).register();
    }

    public RedirectHandler(Tables tables, Settings settings, Clock clock, Metrics metrics) {
        this.guard = new OriginGuard(settings.originSecrets(), metrics);
        this.sharedHosts = settings.sharedHosts();
        this.taps = RedirectWiring.taps(tables, settings, clock);
        this.metrics = metrics;
    }

    @Override
    public void handleRequest(InputStream event, OutputStream response, Context context) throws IOException {
        HttpEvents.write(answer(HttpEvents.read(event)), response);
    }

    Reply answer(Request request) {
        try {
            return route(request);
        } catch (RuntimeException failure) {
            LOG.error("A tap could not be answered", failure);
            metrics.count("RedirectFailures", 1);
            metrics.flush();
            return Pages.in(request.header(TapRequest.LANGUAGE).orElse(null)).unavailable();
        }
    }

    private Reply route(Request request) {
        if (request.path().equals(HEALTH_PATH)) {
            taps.checkHealth();
            return Caching.never(Reply.of(200, "text/plain", "ok"));
        }
        // The viewer's headers can be trusted only if CloudFront set them.
        if (!guard.admits(request)) {
            return Caching.never(Reply.of(403, "text/plain", "This address is not for viewers."));
        }
        return switch (request.method()) {
            case "GET", "HEAD", "POST" -> {
                TapRequest tap = TapRequest.of(request, sharedHosts);
                yield EdgeEcho.at(request.path())
                        .map(echo -> answerEcho(echo, tap))
                        .orElseGet(() -> taps.answer(tap));
            }
            default -> Caching.never(Reply.empty(405).withHeader("allow", "GET, HEAD, POST"));
        };
    }

    /** It has an empty plan, whose removal shows that the viewer-response function ran. */
    private Reply answerEcho(EdgeEcho echo, TapRequest tap) {
        taps.checkHealth();
        return Caching.never(Reply.of(200, "text/plain", echo.body(tap.host()))
                .withHeader("x-content-type-options", "nosniff")
                .withHeader(EdgeHeaders.PLAN, "0"));
    }
}
