package waypost.core.storage;

/** The four tables. Their keys are listed in {@code docs/storage.md}. */
public enum TableName {
    /** All that redirect may read. Replicated, and without TTL. */
    LINKS,
    CONTROL,
    COUNTS,
    /** Short-lived items, never backed up. */
    SCRATCH;

    public Key key(String partition, String sort) {
        return new Key(this, partition, sort);
    }

    /** The key of a partition's main, or only, item. */
    public Key key(String partition) {
        return key(partition, "-");
    }
}
