package waypost.kit.bed;

import java.time.Duration;
import java.util.List;

/**
 * What Athena reads for one query. An object that the query reads twice counts twice.
 *
 * @param lists the pages of keys that it lists to find them
 */
public record Scan(long objects, long bytes, long lists) {
    public static final Scan NOTHING = new Scan(0, 0, 0);

    /** Tells what a query is about to read. The kit has no SQL engine, so whoever brings one brings this. */
    public interface Estimator {
        Scan of(String sql, List<String> parameters);
    }

    /** A query starts, then reads its objects at S3's rate for one prefix, and its bytes. */
    public Duration time() {
        return Latency.QUERY
                .call()
                .plus(Duration.ofSeconds(objects).dividedBy(SimulatedObjects.READS_PER_SECOND))
                .plus(Latency.QUERY.transfer(bytes));
    }
}
