package waypost.housekeeping.capacity;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.home.Home;
import waypost.office.Office;
import waypost.shard.Shards;
import waypost.storage.Item;
import waypost.storage.Write;
import waypost.task.Task;

/**
 * Sizes the click stream for the campaigns about to be sent. Kinesis lets a resize at most double or halve a stream,
 * one at a time and ten in 24 hours, so this starts early, takes a step a run, and is slow to come down.
 */
public final class CapacityTasks {
    private static final Logger LOG = LoggerFactory.getLogger(CapacityTasks.class);

    /** Time for six doublings, even if each takes three runs. */
    private static final Duration RAISE_AHEAD = Duration.ofMinutes(90);

    /** A shard for a few hours is cheaper than the two resizes that giving it up would spend. */
    private static final Duration KEEP_AHEAD = Duration.ofHours(6);

    private final Home home;
    private final Shards shards;
    private final int resting;
    private final int cap;

    private CapacityTasks(Home home, Shards shards) {
        this.home = home;
        this.shards = shards;
        resting = Integer.parseInt(home.settings().require("CLICK_STREAM_SHARDS"));
        cap = Math.max(resting, Integer.parseInt(home.settings().require("MAX_CLICK_STREAM_SHARDS")));
    }

    public static Map<String, Consumer<Task>> of(Office office) {
        Home home = office.home();
        return Map.of("size-stream", _ -> home.shards().ifPresent(shards -> new CapacityTasks(home, shards).size()));
    }

    private void size() {
        Instant now = home.clock().instant();
        Forecast forecast = new Forecast(home.tables());
        int needed = resting + forecast.extraShards(now, RAISE_AHEAD);
        // Before the count, so that a resize by another run in between fails this run's write.
        Optional<Item> stored = home.tables().get(Ledger.KEY);
        Shards.Count count = shards.count();
        home.metrics().gauge("StreamShards", count.open());
        home.metrics().gauge("StreamShardsShort", Math.max(0, needed - Math.max(cap, count.open())));
        if (!count.settled()) {
            return;
        }
        long version = stored.map(Item::version).orElse(0L);
        Ledger known = stored.map(item -> item.read(Ledger.class)).orElse(Ledger.EMPTY);
        Ledger ledger = known.seeing(count.open(), now);
        int target = count.open() < Math.min(needed, cap)
                ? Math.min(2 * count.open(), cap)
                : lowered(ledger, count.open(), () -> resting + forecast.extraShards(now, KEEP_AHEAD));
        if (target != count.open()) {
            resize(ledger, version, target, now);
        } else if (!ledger.equals(known)) {
            save(ledger, version);
        }
    }

    /** Comes down only while the day's remaining resizes could take the stream back up to the cap. */
    private int lowered(Ledger ledger, int open, Supplier<Integer> neededSoon) {
        int target = Math.max(Math.ceilDiv(open, 2), Math.max(resting, ledger.floor()));
        return target < open
                        && ledger.resizesLeft() > doublings(target, cap)
                        && target >= Math.min(neededSoon.get(), cap)
                ? target
                : open;
    }

    /** The ledger is written first: a resize that it missed would pass for the operator's, and never be undone. */
    private void resize(Ledger ledger, long version, int target, Instant now) {
        if (!save(ledger.resizing(target, now), version)) {
            return;
        }
        if (shards.resize(target)) {
            LOG.info("Resizing the click stream from {} to {} shards", ledger.to(), target);
        } else {
            home.metrics().count("StreamResizesRefused", 1);
            save(ledger, version + 1);
        }
    }

    private boolean save(Ledger ledger, long readVersion) {
        return home.tables().write(Write.after(readVersion, Item.of(Ledger.KEY, ledger)));
    }

    private static int doublings(int from, int to) {
        return from >= to ? 0 : 1 + doublings(2 * from, to);
    }
}
