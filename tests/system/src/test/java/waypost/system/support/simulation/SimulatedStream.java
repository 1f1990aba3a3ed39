package waypost.system.support.simulation;

import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import waypost.core.storage.ClickStream;

/** A stream whose shards split and merge, read as Lambda reads it: in order, at least once, in batches of any size. */
final class SimulatedStream {
    /** Takes a batch, and says whether its invocation succeeded. */
    interface Reader {
        boolean takes(String shard, List<ClickStream.Entry> batch);
    }

    private record Shard(String id, List<ClickStream.Entry> unread) {}

    private final Random random;
    private final List<Shard> all = new ArrayList<>();
    private final List<Shard> open = new ArrayList<>();

    /** Starts just short of 56 digits, so that a comparison as text or as a long would go wrong. */
    private BigInteger sequence = BigInteger.TEN.pow(55).subtract(BigInteger.valueOf(50_000));

    SimulatedStream(Random random, int count) {
        this.random = random;
        IntStream.range(0, count).forEach(_ -> openOne());
    }

    void append(String line) {
        sequence = sequence.add(BigInteger.valueOf(1 + random.nextInt(100)));
        open.get(random.nextInt(open.size()))
                .unread()
                .add(new ClickStream.Entry(sequence.toString(), Instant.EPOCH, line));
    }

    /** Splits one shard into two new ones, or merges two into a new one. */
    void reshard() {
        boolean merge = open.size() > 8 || (open.size() > 1 && random.nextBoolean());
        IntStream.range(0, merge ? 2 : 1).forEach(_ -> open.remove(random.nextInt(open.size())));
        IntStream.range(0, merge ? 1 : 2).forEach(_ -> openOne());
    }

    int everOpened() {
        return all.size();
    }

    /** Delivers everything, shards taking turns. Each attempt is cut anew, and a success is sometimes forgotten. */
    void drain(int maxBatch, Reader reader) {
        List<Shard> busy = new ArrayList<>(all);
        busy.removeIf(shard -> shard.unread().isEmpty());
        while (!busy.isEmpty()) {
            Shard shard = busy.get(random.nextInt(busy.size()));
            List<ClickStream.Entry> batch =
                    shard.unread().subList(0, Math.min(shard.unread().size(), 1 + random.nextInt(maxBatch)));
            if (reader.takes(shard.id(), List.copyOf(batch)) && random.nextInt(10) > 0) {
                batch.clear();
            }
            busy.removeIf(other -> other.unread().isEmpty());
        }
    }

    private void openOne() {
        Shard shard = new Shard("shardId-%012d".formatted(all.size()), new ArrayList<>());
        all.add(shard);
        open.add(shard);
    }
}
