package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.TableName;

/**
 * The decision on one chunk, stored before its first link. A cancelled job skips only chunks that had no mark, so one
 * that has begun always runs to its end and no link is left out of the result.
 */
public record ChunkStatus(
        @JsonProperty("chunk") int chunk,
        @JsonProperty("skipped") boolean skipped,
        @JsonProperty("done") boolean done) {
    public static Key storageKey(String jobId, int chunk) {
        return TableName.CONTROL.key("job#" + jobId, "chunk#" + SortKeys.of(chunk));
    }

    static Query allOf(String jobId) {
        return Query.of(TableName.CONTROL, "job#" + jobId).startingWith("chunk#");
    }

    public Item toItem(String jobId) {
        return Item.of(storageKey(jobId, chunk), this).withVersion(done ? 2 : 1);
    }
}
