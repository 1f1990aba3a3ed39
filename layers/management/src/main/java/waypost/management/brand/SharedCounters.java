package waypost.management.brand;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import waypost.core.storage.Key;
import waypost.core.storage.Tables;

/** The {@link SharedCounter}s that this environment is using, one for each name. */
final class SharedCounters {
    private static final int MAX_COUNTERS = 50_000;

    private final Map<String, SharedCounter> byName = new ConcurrentHashMap<>();

    private final Tables tables;
    private final Clock clock;

    SharedCounters(Tables tables, Clock clock) {
        this.tables = tables;
        this.clock = clock;
    }

    /** The name's counter. One that lay at another key, such as last minute's, is replaced. */
    SharedCounter get(String name, Key key, Instant expiresAt, Instant settledAt) {
        if (byName.size() > MAX_COUNTERS) {
            byName.clear();
        }
        return requireNonNull(byName.compute(
                name,
                (_, old) -> old != null && old.isAt(key)
                        ? old
                        : new SharedCounter(tables, clock, key, expiresAt, settledAt)));
    }
}
