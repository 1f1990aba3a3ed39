package waypost.local.server;

import io.vertx.core.http.HttpConnection;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Closes connections whose client is too slow. Unlike an idle timeout, a deadline is not extended by a trickle of
 * bytes.
 */
final class Deadlines {
    static final Duration FIRST_REQUEST = Duration.ofSeconds(10);
    static final Duration BODY = Duration.ofSeconds(30);

    /** Longer than clients keep a connection for reuse, so that they close it first. */
    static final Duration NEXT_REQUEST = Duration.ofSeconds(75);

    static final Duration ANSWER = Duration.ofHours(1);
    static final int MAX_CONNECTIONS = 10_000;

    private final Map<HttpConnection, AtomicLong> dueNanos = new ConcurrentHashMap<>();

    void watch(HttpConnection connection) {
        if (dueNanos.size() >= MAX_CONNECTIONS) {
            connection.close();
            return;
        }
        dueNanos.put(connection, new AtomicLong(System.nanoTime() + FIRST_REQUEST.toNanos()));
        connection.closeHandler(_ -> dueNanos.remove(connection));
    }

    void allow(HttpConnection connection, Duration time) {
        AtomicLong due = dueNanos.get(connection);
        if (due != null) {
            due.lazySet(System.nanoTime() + time.toNanos());
        }
    }

    void closeOverdue() {
        long now = System.nanoTime();
        dueNanos.forEach((connection, due) -> {
            if (now - due.get() > 0) {
                connection.close();
            }
        });
    }
}
