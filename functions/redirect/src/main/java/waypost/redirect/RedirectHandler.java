package waypost.redirect;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import waypost.dynamo.DynamoTables;
import waypost.home.Metrics;
import waypost.home.Settings;
import waypost.http.Reply;
import waypost.http.Request;
import waypost.lambda.HttpEvents;
import waypost.lambda.PowertoolsMetrics;
import waypost.link.SharedHosts;
import waypost.storage.Tables;
import waypost.token.Tokens;

/** Answers CloudFront's cache misses. It logs only failures: the edge log already has every tap. */
public final class RedirectHandler implements RequestStreamHandler {
    /** Open to anyone, because Route 53's health checks cannot send the secret header. */
    private static final String HEALTH_PATH = "/.well-known/waypost-health";

    private final List<String> originSecrets;
    private final SharedHosts sharedHosts;
    private final Taps taps;
    private final Metrics metrics;

    @SuppressWarnings("UnusedVariable") // The runtime holds its hooks only weakly.
    private @Nullable Snapshot snapshot;

    public RedirectHandler() {
        this(Settings.fromEnvironment());
    }

    private RedirectHandler(Settings settings) {
        this(
                DynamoTables.from(settings, Clock.systemUTC()),
                settings,
                Clock.systemUTC(),
                new PowertoolsMetrics(settings));
        snapshot = Snapshot.register(taps, metrics);
    }

    public RedirectHandler(Tables tables, Settings settings, Clock clock, Metrics metrics) {
        this.originSecrets = settings.list("ORIGIN_SECRETS");
        this.sharedHosts = SharedHosts.from(settings);
        this.taps = new Taps(tables, clock);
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
            // Logging is loaded here rather than in a field, which keeps it out of a start without a snapshot.
            LoggerFactory.getLogger(RedirectHandler.class).error("A tap could not be answered", failure);
            metrics.count("RedirectFailures", 1);
            metrics.flush();
            return Pages.in(request.header(Tap.LANGUAGE).orElse(null)).unavailable();
        }
    }

    private Reply route(Request request) {
        if (request.path().equals(HEALTH_PATH)) {
            taps.checkHealth();
            return Caching.never(Reply.of(200, "text/plain", "ok"));
        }
        // The viewer's headers can be trusted only if CloudFront set them.
        String offered = request.header("x-waypost-secret").orElse("");
        if (originSecrets.stream().noneMatch(secret -> Tokens.same(secret, offered))) {
            return Caching.never(Reply.of(403, "text/plain", "This address is not for viewers."));
        }
        return switch (request.method()) {
            case "GET", "HEAD", "POST" -> taps.answer(Tap.of(request, sharedHosts));
            default -> Caching.never(Reply.empty(405).withHeader("allow", "GET, HEAD, POST"));
        };
    }
}
