package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.storage.QueueName;
import waypost.core.storage.Stored;

/**
 * A message on {@link QueueName#JOBS}. Any step may run twice, even at once. Reading sends the chunks and the last chunk
 * sends the finish, so no chain is longer than three invocations.
 */
public record JobStep(
        @JsonProperty("jobId") String jobId,
        @JsonProperty("kind") Kind kind,
        @JsonProperty("chunk") int chunk) implements Stored {
    public enum Kind {
        @JsonProperty("read")
        READ,
        @JsonProperty("chunk")
        CHUNK,
        @JsonProperty("finish")
        FINISH,
        /** Completes one part of an import's manifest. It is no step of the job's own run, and never changes the job. */
        @JsonProperty("repair")
        REPAIR
    }
}
