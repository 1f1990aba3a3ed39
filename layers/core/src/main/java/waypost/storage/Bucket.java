package waypost.storage;

/** The three buckets, which differ in how long they keep things. Their prefixes are in {@code docs/storage.md}. */
public enum Bucket {
    /** The only place with visitors' addresses. Everything in it expires within 7 days of its tap. */
    RAW_LOGS,
    /** Kept for good: the click log, manifests, Parquet files and the meter. */
    WAREHOUSE,
    /** Brands' uploads, results and exports. */
    FILES
}
