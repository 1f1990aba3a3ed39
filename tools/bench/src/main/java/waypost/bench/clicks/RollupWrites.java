package waypost.bench.clicks;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.core.storage.Item;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.kit.ForwardingTables;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.Crowd;
import waypost.rollup.Rollup;
import waypost.rollup.RollupWiring;

/** DynamoDB write units for each tap, at 1,000 taps a second over 4 shards with a 5 s batch window. */
public final class RollupWrites implements Benchmark {
    private static final int SHARDS = 4;
    private static final int LINES_PER_BATCH = SampleTaps.PER_SECOND * 5 / SHARDS;

    /** The names of an item's attributes, and its version, format and expiry. */
    private static final int ITEM_OVERHEAD_BYTES = 32;

    /** Bills every write to any table as DynamoDB does: a unit for each KB begun, of the larger of old and new. */
    private static final class WriteCountingBackend extends MemoryBackend {
        final LongAdder units = new LongAdder();

        @Override
        public Tables tables() {
            return new ForwardingTables(tables) {
                @Override
                public boolean write(Write write) {
                    int before = get(write.key()).map(Item::sizeBytes).orElse(0);
                    int after = write instanceof Write.OfItem put ? put.item().sizeBytes() : 0;
                    units.add(Math.ceilDiv(Math.max(before, after) + ITEM_OVERHEAD_BYTES, 1024));
                    return super.write(write);
                }
            };
        }
    }

    @Override
    public String name() {
        return "click-writes";
    }

    @Override
    public List<Result> run(Trial trial) {
        // Rows reach their full size within the first half minute.
        int windows = Math.max(8, trial.scaled(60));
        return List.of(measure("personal tap", 1, windows, 1.2), measure("tap of a hot link", 0, windows, 0.05));
    }

    private static Result measure(String tap, double personalShare, int windows, double target) {
        WriteCountingBackend backend = new WriteCountingBackend();
        SampleTaps taps = new SampleTaps(backend, new Crowd(1));
        Rollup rollup = RollupWiring.rollup(backend);
        for (int batch = 0; batch < windows * SHARDS; batch++) {
            rollup.take("shardId-00000000000" + batch % SHARDS, taps.next(LINES_PER_BATCH, personalShare));
        }
        taps.checkCounted();
        double perTap = backend.units.doubleValue() / (windows * SHARDS * LINES_PER_BATCH);
        return Result.of("Write units for each " + tap, Result.format("%.3f", perTap))
                .beside("one write for each tap: 1")
                .against("at most " + target, perTap <= target);
    }
}
