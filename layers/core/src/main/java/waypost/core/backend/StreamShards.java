package waypost.core.backend;

/** The click stream's shards. Any call may throw {@link StorageException}. */
public interface StreamShards {

    /** @param settled no resize is under way, so another may start */
    record Count(int open, boolean settled) {}

    Count count();

    /** Starts a resize to between half and double the present count. Gives false if a quota forbids it. */
    boolean resize(int target);
}
