package waypost.embedded;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import waypost.core.storage.Bucket;
import waypost.embedded.folder.FolderObjects;

/** One of the buckets' lifecycle rules. A test holds them against the template. */
public record Lifecycle(Bucket bucket, String prefix, Duration lifetime) {
    /** How long raw lines are kept. On AWS, late delivery and late deletion can bring this to the promised 7 days. */
    public static final Duration RAW_LINES = Duration.ofDays(5);

    public static final List<Lifecycle> RULES = List.of(
            new Lifecycle(Bucket.RAW_LOGS, "", RAW_LINES),
            new Lifecycle(Bucket.WAREHOUSE, "athena-results/", Duration.ofDays(7)),
            new Lifecycle(Bucket.WAREHOUSE, "summaries/", Duration.ofDays(8)),
            new Lifecycle(Bucket.WAREHOUSE, "rounds/", Duration.ofDays(31)),
            new Lifecycle(Bucket.FILES, "qr/", Duration.ofDays(1)));

    void apply(FolderObjects objects, Instant now) {
        objects.list(bucket, prefix).forEach(entry -> {
            if (!entry.modifiedAt().plus(lifetime).isAfter(now)) {
                objects.delete(bucket, entry.key());
            } else if (bucket == Bucket.RAW_LOGS && entry.modifiedAt().isAfter(now)) {
                // A clock that was ahead must not make an address stay longer.
                objects.redate(bucket, entry.key(), now);
            }
        });
    }
}
