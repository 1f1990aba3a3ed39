package waypost.local.edge;

import java.time.Clock;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.mozilla.javascript.RhinoException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.OriginSecrets;
import waypost.core.http.Problem;
import waypost.core.http.Reply;

/**
 * One edge location. A request passes the viewer-request function, the cache, the origin and the viewer-response
 * function, and is then logged.
 */
public final class Edge implements Endpoint {
    public static final int MAX_URL_BYTES = 8192;

    private static final Logger LOG = LoggerFactory.getLogger(Edge.class);
    private static final Set<String> METHODS = Set.of("GET", "HEAD", "OPTIONS", "PUT", "POST", "PATCH", "DELETE");
    private static final List<String> SENT_HEADERS = Stream.concat(
                    EdgePolicy.KEY_HEADERS.stream(), EdgePolicy.FORWARDED_HEADERS.stream())
            .toList();
    private static final int REQUEST_ID_BYTES = 40;

    /** The origin never sees who connected to the edge, except in the header that the function sets. */
    private static final String OWN_ADDRESS = "127.0.0.1";

    private final String secret;
    private final Clock clock;
    private final Consumer<String> log;
    private final EdgeCache cache;

    /** {@code log} takes each real-time line before its answer is sent, and must not block. */
    public Edge(Endpoint origin, String secret, Clock clock, Consumer<String> log) {
        this.secret = secret;
        this.clock = clock;
        this.log = log;
        this.cache = new EdgeCache(origin, clock);
    }

    @Override
    public CompletableFuture<Reply> answer(WireRequest request) {
        if (request.target().length() > MAX_URL_BYTES) {
            return Endpoint.refuse(Problem.of(414, "too_large", "An address holds at most 8,192 bytes."));
        }
        if (!METHODS.contains(request.method()) || (request.isRead() && request.body().length > 0)) {
            return Endpoint.refuse(Problem.of(403, "refused", "Open a short link with GET, and with no body."));
        }
        try {
            EdgeFunctions.Outcome viewer = EdgeFunctions.onRequest(request);
            return cache.get(forOrigin(request, viewer)).thenApply(answer -> finish(request, viewer, answer));
        } catch (RhinoException e) {
            return CompletableFuture.completedFuture(functionFailed(e));
        }
    }

    private WireRequest forOrigin(WireRequest request, EdgeFunctions.Outcome viewer) {
        Map<String, String> sent = new HashMap<>();
        for (String name : SENT_HEADERS) {
            String value = viewer.header(name);
            if (value != null) {
                sent.put(name, value);
            }
        }
        sent.put(OriginSecrets.HEADER, secret);
        // GET and HEAD share a cache entry, so it must have the body.
        return new WireRequest(
                request.isRead() ? "GET" : request.method(), viewer.path(), null, sent, request.body(), OWN_ADDRESS);
    }

    private Reply finish(WireRequest request, EdgeFunctions.Outcome viewer, EdgeCache.Answer answer) {
        Reply reply = answer.reply();
        boolean error = reply.status() >= 400;
        EdgeFunctions.Outcome response;
        try {
            // CloudFront does not run the function on an error.
            response = error ? null : EdgeFunctions.onResponse(request, viewer, reply);
        } catch (RhinoException e) {
            return functionFailed(e);
        }
        String id = requestId();
        String result = error ? "Error" : answer.hit() ? "Hit" : "Miss";
        String responseData = response == null ? null : response.logData();
        log.accept(new LogLine(clock.millis(), request, reply.status(), id, result, viewer.logData(), responseData)
                .text());

        Map<String, String> headers = response == null ? new HashMap<>(reply.headers()) : response.headers();
        headers.putAll(EdgePolicy.RESPONSE_HEADERS);
        headers.put("x-cache", result);
        headers.put("x-amz-cf-id", id);
        return new Reply(reply.status(), headers, reply.body());
    }

    private static Reply functionFailed(RhinoException e) {
        LOG.error("An edge function failed", e);
        return Endpoint.refusal(Problem.unavailable("An edge function failed."));
    }

    private static String requestId() {
        byte[] bytes = new byte[REQUEST_ID_BYTES];
        ThreadLocalRandom.current().nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes);
    }
}
