package waypost.rig.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import waypost.kit.Loopback;

/** Lambda's side of the Runtime API, for one environment. */
final class RuntimeApi implements AutoCloseable {
    /** What the runtime client told Lambda. */
    sealed interface Signal {
        /** It waits for an event. */
        record Ready() implements Signal {}

        /** It has run its checkpoint hooks, and waits to be restored. */
        record Checkpointed() implements Signal {}

        record Answered(String response) implements Signal {}

        record Failed(String error) implements Signal {}
    }

    final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();

    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final CountDownLatch restored = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    RuntimeApi() throws IOException {
        server = Loopback.httpServer();
        server.setExecutor(threads);
        server.createContext("/2018-06-01/runtime/", this::serve);
        server.start();
    }

    String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    void offer(String event) {
        events.add(event);
    }

    void restore() {
        restored.countDown();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        try (exchange) {
            if (path.endsWith("/invocation/next")) {
                signals.add(new Signal.Ready());
                deliver(events.take(), exchange);
            } else if (path.endsWith("/restore/next")) {
                signals.add(new Signal.Checkpointed());
                restored.await();
                exchange.sendResponseHeaders(200, -1);
            } else {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                signals.add(path.endsWith("/response") ? new Signal.Answered(body) : new Signal.Failed(body));
                exchange.sendResponseHeaders(202, -1);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** The client crashes without a content type or a trace id. */
    private static void deliver(String event, HttpExchange exchange) throws IOException {
        Map.of(
                        "Content-Type", "application/json",
                        "Lambda-Runtime-Aws-Request-Id", UUID.randomUUID().toString(),
                        "Lambda-Runtime-Deadline-Ms", Long.toString(System.currentTimeMillis() + 900_000),
                        "Lambda-Runtime-Invoked-Function-Arn", "arn:aws:lambda:us-east-1:123456789012:function:test",
                        "Lambda-Runtime-Trace-Id", "Root=1-00000000-000000000000000000000000;Sampled=0")
                .forEach(exchange.getResponseHeaders()::set);
        byte[] body = event.getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }
}
