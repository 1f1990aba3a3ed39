package waypost.core.storage;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The three buckets, which differ in how long they keep things. Their prefixes are in {@code docs/storage.md}. */
public enum Bucket {
    /** The only place with visitors' addresses. Everything in it expires within 7 days of its tap. */
    @JsonProperty("raw_logs")
    RAW_LOGS,
    /** Kept for good: the click log, manifests, Parquet files and the meter. */
    @JsonProperty("warehouse")
    WAREHOUSE,
    /** Brands' uploads, results and exports. */
    @JsonProperty("files")
    FILES
}
