package waypost.bench.bulk;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import waypost.kit.child.ServeProcess;

/** Taps other links at a steady pace, each so seldom that no cache has it. */
final class BackgroundTaps {
    private static final int LINKS = 1000;
    private static final Duration PAUSE = Duration.ofMillis(20);

    record Report(int taps, long failures, double p99Millis) {}

    private final ServeProcess server;
    private final List<String> urls;
    private int next;

    BackgroundTaps(ServeProcess server) {
        this.server = server;
        Object links = Collections.nCopies(LINKS, Map.of("destination", "https://shop.example/poster"));
        urls = server.call("POST", "/v1/links/batch", Map.of("links", links)).findValuesAsText("shortUrl");
    }

    static HttpResponse<Void> tap(ServeProcess server, String url) {
        return server.send(server.request(url), HttpResponse.BodyHandlers.discarding());
    }

    Report tapUntil(BooleanSupplier over) {
        List<Double> millis = new ArrayList<>();
        long failures = 0;
        do {
            long start = System.nanoTime();
            failures += tap(server, urls.get(next++ % LINKS)).statusCode() == 302 ? 0 : 1;
            millis.add((System.nanoTime() - start) / 1e6);
            LockSupport.parkNanos(PAUSE.toNanos());
        } while (!over.getAsBoolean());
        Collections.sort(millis);
        return new Report(millis.size(), failures, millis.get(millis.size() * 99 / 100));
    }
}
