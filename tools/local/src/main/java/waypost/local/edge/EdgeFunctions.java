package waypost.local.edge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Scriptable;
import waypost.core.http.Reply;

/** Runs the files in {@code infra/edge}, as they are deployed, on CloudFront's events. */
public final class EdgeFunctions {
    /** The request's path and the headers as a function left them, and what it added to the log. */
    record Outcome(String path, Scriptable fields, @Nullable String logData) {
        @Nullable
        String header(String name) {
            return fields.get(name, fields) instanceof Scriptable header
                    ? Context.toString(header.get("value", header))
                    : null;
        }

        Map<String, String> headers() {
            Map<String, String> values = new HashMap<>();
            for (Object id : fields.getIds()) {
                // A null takes no place in the map.
                values.compute(id.toString(), (name, _) -> header(name));
            }
            return values;
        }
    }

    private static final ThreadLocal<FunctionRuntime> ON_REQUEST = load("viewer-request.js");
    private static final ThreadLocal<FunctionRuntime> ON_RESPONSE = load("viewer-response.js");

    private EdgeFunctions() {}

    /** Compiles the functions and loads their engine, which the first tap would otherwise wait for. */
    public static void prepare() {
        var _ = onRequest(WireRequest.of("GET", "/", Map.of(), "192.0.2.1"));
    }

    static Outcome onRequest(WireRequest request) {
        FunctionRuntime js = ON_REQUEST.get();
        Scriptable event = event(js, request, headers(js, request.headers()));
        Scriptable viewerRequest = (Scriptable) event.get("request", event);
        viewerRequest.put("rawQueryString", viewerRequest, js.rawQueryString());
        Scriptable sent = js.run(event, request.query());
        return outcome(Context.toString(sent.get("uri", sent)), sent, js);
    }

    /** AWS does not promise the query to a viewer-response function, so it is left out. */
    static Outcome onResponse(WireRequest request, Outcome viewer, Reply reply) {
        FunctionRuntime js = ON_RESPONSE.get();
        Scriptable event = event(js, request, viewer.fields());
        event.put("response", event, js.object("statusCode", reply.status(), "headers", headers(js, reply.headers())));
        return outcome(request.path(), js.run(event, null), js);
    }

    static String source(String file) {
        try (InputStream in = EdgeFunctions.class.getResourceAsStream(file)) {
            return new String(requireNonNull(in, file).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Scriptable event(FunctionRuntime js, WireRequest request, Scriptable headers) {
        return js.object(
                "viewer", js.object("ip", request.address()),
                "request", js.object("method", request.method(), "uri", request.path(), "headers", headers));
    }

    private static Scriptable headers(FunctionRuntime js, Map<String, String> values) {
        Scriptable headers = js.object();
        values.forEach((name, value) -> headers.put(name, headers, js.object("value", value)));
        return headers;
    }

    private static Outcome outcome(String path, Scriptable message, FunctionRuntime js) {
        return new Outcome(path, (Scriptable) message.get("headers", message), js.logged());
    }

    private static ThreadLocal<FunctionRuntime> load(String file) {
        Script script = FunctionRuntime.compile(file, source(file));
        return ThreadLocal.withInitial(() -> new FunctionRuntime(script));
    }
}
