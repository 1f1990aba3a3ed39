package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.storage.Stored;

/**
 * Whether a chunk is skipped and whether it is done. It is stored before the chunk's first link. A cancelled job skips only chunks that had no status, so one
 * that has begun always runs to its end and no link is left out of the result.
 */
public record ChunkStatus(
        @JsonProperty("chunk") int chunk,
        @JsonProperty("skipped") boolean skipped,
        @JsonProperty("done") boolean done) implements Stored {}
