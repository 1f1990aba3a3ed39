package waypost.local.edge;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Reply;

/** Keeps the origin's answers for as long as they say, and makes one request of simultaneous misses. */
public final class EdgeCache {
    /** {@code hit} is false for the viewer whose request went to the origin. */
    public record Answer(Reply reply, boolean hit) {}

    private record Entry(Reply reply, long freshUntilMillis, long usableUntilMillis) {}

    private static final long MAX_BYTES = 16 * 1024 * 1024;
    private static final int ENTRY_OVERHEAD_BYTES = 600;

    private final Cache<String, Entry> entries = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher(EdgeCache::bytes)
            .executor(Runnable::run)
            .build();
    private final Map<String, CompletableFuture<Entry>> fetching = new ConcurrentHashMap<>();
    private final Endpoint origin;
    private final Clock clock;

    public EdgeCache(Endpoint origin, Clock clock) {
        this.origin = origin;
        this.clock = clock;
    }

    /** Takes the request as the origin would be sent it. */
    public CompletableFuture<Answer> get(WireRequest request) {
        if (!request.isRead()) {
            return origin.answer(request).thenApply(reply -> new Answer(reply, false));
        }
        String key = keyOf(request);
        Entry cached = entries.getIfPresent(key);
        if (cached != null && isFresh(cached)) {
            return CompletableFuture.completedFuture(new Answer(cached.reply(), true));
        }
        CompletableFuture<Entry> mine = new CompletableFuture<>();
        CompletableFuture<Entry> another = fetching.putIfAbsent(key, mine);
        if (another != null) {
            // An answer that may not be cached is not shared, so each viewer who waited for it asks the origin itself.
            return another.thenCompose(entry -> isFresh(entry)
                    ? CompletableFuture.completedFuture(new Answer(entry.reply(), true))
                    : origin.answer(request)
                            .thenApply(
                                    reply -> new Answer(keep(key, reply, cached).reply(), false)));
        }
        return origin.answer(request).thenApply(reply -> {
            Entry entry = keep(key, reply, cached);
            fetching.remove(key);
            mine.complete(entry);
            return new Answer(entry.reply(), false);
        });
    }

    private static String keyOf(WireRequest request) {
        StringBuilder key = new StringBuilder(64).append(request.path());
        EdgePolicy.KEY_HEADERS.forEach(
                name -> key.append('\n').append(request.headers().get(name)));
        return key.toString();
    }

    private Entry keep(String key, Reply reply, @Nullable Entry expired) {
        long now = clock.millis();
        if (reply.status() >= 500 && expired != null && now < expired.usableUntilMillis()) {
            return expired;
        }
        Freshness freshness = Freshness.of(reply);
        long freshUntil = now + freshness.lifetime().toMillis();
        Entry entry = new Entry(
                reply, freshUntil, freshUntil + freshness.staleIfError().toMillis());
        if (freshUntil > now) {
            entries.put(key, entry);
        }
        return entry;
    }

    private boolean isFresh(Entry entry) {
        long leftMillis = entry.freshUntilMillis() - clock.millis();
        // An entry has more than the maximum left only if the clock was set back. It is then treated as expired.
        return leftMillis > 0 && leftMillis <= EdgePolicy.MAX_TTL.toMillis();
    }

    private static int bytes(String key, Entry entry) {
        int bytes = ENTRY_OVERHEAD_BYTES + key.length() + entry.reply().body().length;
        for (String value : entry.reply().headers().values()) {
            bytes += value.length();
        }
        return bytes;
    }
}
