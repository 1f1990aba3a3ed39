package waypost.core.backend;

import waypost.core.storage.StorageException;

/** The click stream's shards. Any call may throw {@link StorageException}. */
public interface StreamShards {
    /** @param settled no resize is under way, so another may start */
    record Count(int open, boolean settled) {}

    /** The size of the stream when no campaign is being sent, and the most that it may grow to. */
    record Bounds(int resting, int max) {}

    Count count();

    /** Starts a resize to between half and double the present count. Gives false if a quota forbids it. */
    boolean resize(int target);
}
