package waypost.job;

/**
 * A message on {@link QueueName#JOBS}. Any step may run twice, even at once. Reading sends the chunks and the last chunk
 * sends the finish, so no chain is longer than three invocations.
 */
public record Step(String jobId, Kind kind, int chunk) {
    public enum Kind {
        READ,
        CHUNK,
        FINISH
    }
}
