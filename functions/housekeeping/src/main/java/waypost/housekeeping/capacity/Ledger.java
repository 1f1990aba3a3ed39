package waypost.housekeeping.capacity;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import waypost.storage.Key;
import waypost.storage.TableName;

/**
 * Waypost's own resizes of the stream.
 *
 * @param floor the size that the stream had before Waypost raised it
 * @param from the size before the last resize, which the stream still has if that never started
 * @param to the size that the last resize asked for
 * @param resizes when each was asked for; Kinesis does not tell how many of the day's are left
 */
record Ledger(int floor, int from, int to, List<Instant> resizes) {
    static final Key KEY = TableName.CONTROL.key("stream-size");
    static final Ledger EMPTY = new Ledger(0, 0, 0, List.of());

    private static final int RESIZES_PER_DAY = 10;

    /** A size that Waypost did not choose is the operator's, and becomes the floor. */
    Ledger seeing(int shards, Instant now) {
        List<Instant> recent =
                resizes.stream().filter(now.minus(Duration.ofDays(1))::isBefore).toList();
        return shards == from || shards == to
                ? new Ledger(floor, shards, shards, recent)
                : new Ledger(shards, shards, shards, recent);
    }

    Ledger resizing(int target, Instant now) {
        return new Ledger(
                floor,
                to,
                target,
                Stream.concat(resizes.stream(), Stream.of(now)).toList());
    }

    int resizesLeft() {
        return RESIZES_PER_DAY - resizes.size();
    }
}
