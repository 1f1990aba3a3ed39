package waypost.job;

import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.SortKeys;
import waypost.storage.TableName;

/**
 * The decision on one chunk, stored before its first link. A cancelled job skips only chunks that had no mark, so one
 * that has begun always runs to its end and no link is left out of the result.
 */
public record ChunkMark(int chunk, boolean skipped, boolean done) {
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
