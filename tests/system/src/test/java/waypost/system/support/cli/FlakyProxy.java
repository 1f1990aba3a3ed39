package waypost.system.support.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import waypost.kit.Loopback;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.Waypost;

/** Stands on loopback in front of a system, and spoils the requests that a test chooses. */
public final class FlakyProxy implements AutoCloseable {
    public enum Fault {
        /** A 429 that asks for a pause of 7 s. The system never sees the request. */
        LIMITED,
        /** A 429 that asks for a day. */
        OUT_OF_QUOTA,
        /** A 202 that asks for a pause of 3 s. */
        STILL_COUNTING,
        /** The system acts, and the caller gets a 503. */
        FAILED_LATE,
        /** The system acts, and the connection closes without an answer. */
        ANSWER_LOST
    }

    private final HttpServer server;
    private final Waypost waypost;
    private final Map<String, Deque<Fault>> faults = new ConcurrentHashMap<>();

    public FlakyProxy(Waypost waypost) throws IOException {
        this.waypost = waypost;
        server = Loopback.httpServer();
        server.createContext("/", this::serve);
        server.start();
    }

    /** The next requests that match a pattern such as {@code POST /v1/links} get these faults, in turn. */
    public void spoil(String request, List<Fault> inTurn) {
        faults.put(request, new ArrayDeque<>(inTurn));
    }

    public String url() {
        return Loopback.url(server);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request =
                    exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
            Fault fault = faults.keySet().stream()
                    .filter(request::matches)
                    .findFirst()
                    .map(key -> faults.get(key).poll())
                    .orElse(null);
            if (fault == Fault.LIMITED || fault == Fault.OUT_OF_QUOTA) {
                exchange.getResponseHeaders().set("retry-after", fault == Fault.LIMITED ? "7" : "86400");
                exchange.sendResponseHeaders(429, -1);
                return;
            }
            if (fault == Fault.STILL_COUNTING) {
                exchange.getResponseHeaders().set("retry-after", "3");
                exchange.sendResponseHeaders(202, -1);
                return;
            }
            Answer answer = forward(exchange);
            if (fault == Fault.FAILED_LATE) {
                exchange.sendResponseHeaders(503, -1);
            } else if (fault == null) {
                exchange.sendResponseHeaders(answer.status(), answer.bytes().length == 0 ? -1 : answer.bytes().length);
                exchange.getResponseBody().write(answer.bytes());
            }
        }
    }

    private Answer forward(HttpExchange exchange) throws IOException {
        ApiClient caller = waypost.anonymous();
        for (String header : List.of("authorization", "idempotency-key")) {
            String value = exchange.getRequestHeaders().getFirst(header);
            caller = value == null ? caller : caller.with(header, value);
        }
        byte[] body = exchange.getRequestBody().readAllBytes();
        return caller.send(
                exchange.getRequestMethod(), exchange.getRequestURI().toString(), body.length == 0 ? null : body);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
