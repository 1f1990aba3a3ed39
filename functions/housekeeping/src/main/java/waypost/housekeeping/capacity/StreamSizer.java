package waypost.housekeeping.capacity;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.backend.Backend;
import waypost.core.backend.StreamShards;
import waypost.core.storage.Item;
import waypost.core.storage.Task;
import waypost.core.storage.Write;
import waypost.management.office.Office;

/**
 * Sizes the click stream for the campaigns about to be sent. Kinesis lets a resize at most double or halve a stream,
 * one at a time and ten in 24 hours, so this starts early, takes a step a run, and is slow to come down.
 */
public final class StreamSizer {
    private static final Logger LOG = LoggerFactory.getLogger(StreamSizer.class);

    /** Time for six doublings, even if each takes three runs. */
    private static final Duration RAISE_AHEAD = Duration.ofMinutes(90);

    /** A shard for a few hours is cheaper than the two resizes that giving it up would spend. */
    private static final Duration KEEP_AHEAD = Duration.ofHours(6);

    private final Backend backend;
    private final StreamShards shards;
    private final int resting;
    private final int cap;

    private StreamSizer(Backend backend, StreamShards shards) {
        this.backend = backend;
        this.shards = shards;
        resting = Integer.parseInt(backend.settings().require("CLICK_STREAM_SHARDS"));
        cap = Math.max(resting, Integer.parseInt(backend.settings().require("MAX_CLICK_STREAM_SHARDS")));
    }

    public static Map<String, Consumer<Task>> of(Office office) {
        Backend backend = office.home();
        return Map.of(
                "size-stream", _ -> backend.shards().ifPresent(shards -> new StreamSizer(backend, shards).size()));
    }

    private void size() {
        Instant now = backend.clock().instant();
        Forecast forecast = new Forecast(backend.tables());
        int needed = resting + forecast.extraShards(now, RAISE_AHEAD);
        // Before the count, so that a resize by another run in between fails this run's write.
        Optional<Item> stored = backend.tables().get(ResizeHistory.KEY);
        StreamShards.Count count = shards.count();
        backend.metrics().gauge("StreamShards", count.open());
        backend.metrics().gauge("StreamShardsShort", Math.max(0, needed - Math.max(cap, count.open())));
        if (!count.settled()) {
            return;
        }
        long version = stored.map(Item::version).orElse(0L);
        ResizeHistory known = stored.map(item -> item.read(ResizeHistory.class)).orElse(ResizeHistory.EMPTY);
        ResizeHistory history = known.seeing(count.open(), now);
        int target = count.open() < Math.min(needed, cap)
                ? Math.min(2 * count.open(), cap)
                : lowered(history, count.open(), () -> resting + forecast.extraShards(now, KEEP_AHEAD));
        if (target != count.open()) {
            resize(history, version, target, now);
        } else if (!history.equals(known)) {
            save(history, version);
        }
    }

    /** Comes down only while the day's remaining resizes could take the stream back up to the cap. */
    private int lowered(ResizeHistory history, int open, Supplier<Integer> neededSoon) {
        int target = Math.max(Math.ceilDiv(open, 2), Math.max(resting, history.floor()));
        return target < open
                        && history.resizesLeft() > doublings(target, cap)
                        && target >= Math.min(neededSoon.get(), cap)
                ? target
                : open;
    }

    /** The ledger is written first: a resize that it missed would pass for the operator's, and never be undone. */
    private void resize(ResizeHistory history, long version, int target, Instant now) {
        if (!save(history.resizing(target, now), version)) {
            return;
        }
        if (shards.resize(target)) {
            LOG.info("Resizing the click stream from {} to {} shards", history.to(), target);
        } else {
            backend.metrics().count("StreamResizesRefused", 1);
            save(history, version + 1);
        }
    }

    private boolean save(ResizeHistory history, long readVersion) {
        return backend.tables().write(Write.after(readVersion, Item.of(ResizeHistory.KEY, history)));
    }

    private static int doublings(int from, int to) {
        return from >= to ? 0 : 1 + doublings(2 * from, to);
    }
}
