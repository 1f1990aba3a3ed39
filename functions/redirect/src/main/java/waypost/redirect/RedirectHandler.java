package waypost.redirect;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLSocketFactory;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Metrics;
import waypost.core.backend.Settings;
import waypost.core.domain.SharedHosts;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.lambda.DeferredLogging;
import waypost.lambda.DynamoTables;
import waypost.lambda.HttpEvents;
import waypost.lambda.PowertoolsMetrics;

/** Answers CloudFront's cache misses. It logs only failures: the edge log already has every tap. */
public final class RedirectHandler implements RequestStreamHandler {
    /** Open to anyone, because Route 53's health checks cannot send the secret header. */
    private static final String HEALTH_PATH = "/.well-known/waypost-health";

    private final List<String> originSecrets;
    private final SharedHosts sharedHosts;
    private final TapService taps;
    private final Metrics metrics;

    public RedirectHandler() {
        this(
                Settings.fromEnvironment(),
                new KeptConnection((SSLSocketFactory) SSLSocketFactory.getDefault(), Clock.systemUTC()));
    }

    private RedirectHandler(Settings settings, KeptConnection connection) {
        this(connect(settings, connection), settings, Clock.systemUTC(), new PowertoolsMetrics(settings));
        Priming.of(taps, connection::close, metrics, Priming.STAGE_LIMIT).register();
    }

    public RedirectHandler(Tables tables, Settings settings, Clock clock, Metrics metrics) {
        this.originSecrets = settings.list("ORIGIN_SECRETS");
        this.sharedHosts = SharedHosts.from(settings);
        this.taps = new TapService(tables, clock);
        this.metrics = metrics;
    }

    private static Tables connect(Settings settings, KeptConnection connection) {
        DeferredLogging.install();
        // Waited for, since two threads that initialise the same classes can deadlock.
        CompletableFuture<Void> readers =
                CompletableFuture.runAsync(Rehearsal::loadReaders, task -> new Thread(task).start());
        Tables tables = DynamoTables.through(connection, settings, Clock.systemUTC());
        readers.join();
        return tables;
    }

    @Override
    public void handleRequest(InputStream event, OutputStream response, Context context) throws IOException {
        HttpEvents.write(answer(HttpEvents.read(event)), response);
    }

    Reply answer(Request request) {
        try {
            return route(request);
        } catch (RuntimeException failure) {
            // A logger in a field would be asked for before the constructor has deferred logging.
            LoggerFactory.getLogger(RedirectHandler.class).error("A tap could not be answered", failure);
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
        String offered = request.header("x-waypost-secret").orElse("");
        if (originSecrets.stream().noneMatch(secret -> Tokens.same(secret, offered))) {
            return Caching.never(Reply.of(403, "text/plain", "This address is not for viewers."));
        }
        return switch (request.method()) {
            case "GET", "HEAD", "POST" -> taps.answer(TapRequest.of(request, sharedHosts));
            default -> Caching.never(Reply.empty(405).withHeader("allow", "GET, HEAD, POST"));
        };
    }
}
