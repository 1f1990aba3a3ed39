package waypost.core.storage;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stream of real-time log lines: Kinesis on AWS, append-only storage locally. It serves whatever stands in for
 * CloudFront and for Lambda's event source mapping. Any call may throw {@link StorageException}.
 */
public interface ClickStream {
    /** {@code sequenceNumber} is a decimal number of up to 129 digits that rises within a shard. */
    record Entry(String sequenceNumber, Instant arrivedAt, String line) {}

    /** Spreads the lines over the shards. They are durable when this returns. */
    void append(List<String> lines);

    List<String> shards();

    /** Up to {@code max} entries past a sequence number, or from the oldest one. */
    List<Entry> read(String shard, @Nullable String after, int max);
}
