package waypost.rollup;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import waypost.core.link.Link;
import waypost.core.storage.Consistency;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Tables;
import waypost.management.link.EditNotices;

/**
 * Spares the links table, which redirects depend on, from being read again for every batch of every shard. What counting
 * needs of a link seldom changes, and {@link EditNotices} says when. A capped link is always read, and a personal one is
 * not worth keeping.
 */
final class LinkCache {
    /** Of stored items, which is about 100,000 links. */
    private static final long MAX_BYTES = 48 * 1024 * 1024;

    private static final int KEYS_AT_ONCE = 2000;

    private record Read(Object document, int sizeBytes) {}

    private final EditNotices notices;
    private final Tables tables;
    private final Clock clock;
    private final Cache<Key, Read> reads;
    private Instant checkedAt;

    LinkCache(EditNotices notices, Tables tables, Clock clock) {
        this.notices = notices;
        this.tables = tables;
        this.clock = clock;
        this.reads = Caffeine.newBuilder()
                .maximumWeight(MAX_BYTES)
                .<Key, Read>weigher((_, read) -> read.sizeBytes())
                .expireAfterWrite(EditNotices.CACHE_LIFETIME)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .build();
        this.checkedAt = clock.instant();
    }

    /** Called before each batch. */
    synchronized void forgetEdited() {
        Instant now = clock.instant();
        notices.since(Collections.min(List.of(checkedAt, now))).forEach(link -> reads.invalidate(link.storageKey()));
        checkedAt = now;
    }

    /** Reads links or campaigns, and leaves out those that do not exist. A strong read passes the cache by. */
    <T> List<T> getAll(Collection<Key> keys, Class<T> type, Consistency consistency) {
        Map<Key, Read> known = consistency == Consistency.STRONG ? Map.of() : reads.getAllPresent(keys);
        List<T> found = new ArrayList<>(keys.size());
        known.values().forEach(read -> found.add(type.cast(read.document())));
        keys.stream()
                .filter(key -> !known.containsKey(key))
                .gather(Gatherers.windowFixed(KEYS_AT_ONCE))
                .forEach(unknown -> {
                    Map<Key, Item> items = tables.getAll(unknown, consistency);
                    for (Key key : unknown) {
                        Item item = items.get(key);
                        if (item == null) {
                            continue;
                        }
                        T document = item.read(type);
                        found.add(document);
                        if (document instanceof Link link && !isWorthKeeping(link)) {
                            reads.invalidate(key);
                        } else {
                            reads.put(key, new Read(document, item.sizeBytes()));
                        }
                    }
                });
        return found;
    }

    private static boolean isWorthKeeping(Link link) {
        boolean personal =
                link.settings().campaignId() != null && link.creation().jobId() != null;
        return link.settings().maxClicks() == null && !personal;
    }
}
