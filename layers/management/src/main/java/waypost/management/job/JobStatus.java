package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.management.api.SchemaName;

/**
 * Where a job stands.
 *
 * @param failure why a finished job was refused, or why an unfinished one is stuck
 * @param since when the job last moved
 */
public record JobStatus(
        @JsonProperty("phase") Phase phase,
        @JsonProperty("cancelled") boolean cancelled,
        @JsonProperty("failure") @Nullable Failure failure,
        @JsonProperty("since") Instant since) {
    /** Longer than five deliveries of a step whose function dies, and so cannot report, each time. */
    private static final Duration STALLED_AFTER = Duration.ofMinutes(90);

    public enum Phase {
        @JsonProperty("waiting")
        WAITING,
        @JsonProperty("reading")
        READING,
        @JsonProperty("working")
        WORKING,
        @JsonProperty("finished")
        FINISHED
    }

    public enum State {
        WAITING,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED
    }

    @SchemaName("JobProblem")
    public record Failure(
            @JsonProperty("code") String code,
            @JsonProperty("detail") String detail) {
        public static final Failure DEAD_LETTER = new Failure(
                "dead_letter",
                "A step kept failing and went to the dead-letter queue. Nothing is lost: resume the job.");
        static final Failure STALLED =
                new Failure("stalled", "The job has not moved for 90 minutes. Nothing is lost: resume the job.");
    }

    public boolean isUnderWay() {
        return phase == Phase.READING || phase == Phase.WORKING;
    }

    public Optional<Failure> failureAt(Instant now) {
        boolean stalled = isUnderWay() && now.isAfter(since.plus(STALLED_AFTER));
        return Optional.ofNullable(failure)
                .or(() -> Optional.of(Failure.STALLED).filter(_ -> stalled));
    }

    public State stateAt(Instant now) {
        if (failureAt(now).isPresent()) {
            return State.FAILED;
        }
        return switch (phase) {
            case WAITING -> State.WAITING;
            case READING, WORKING -> State.RUNNING;
            case FINISHED -> cancelled ? State.CANCELLED : State.DONE;
        };
    }

    /** Enters a phase afresh, with no failure. */
    public JobStatus in(Phase next, Instant now) {
        return new JobStatus(next, cancelled, null, now);
    }

    public JobStatus failing(Failure why, Instant now) {
        return new JobStatus(phase, cancelled, why, now);
    }

    /** A chunk is done. Another may still be a dead letter, so the failure stays. */
    public JobStatus movedAt(Instant now) {
        return new JobStatus(phase, cancelled, failure, now);
    }

    public JobStatus asCancelled() {
        return new JobStatus(phase, true, failure, since);
    }
}
