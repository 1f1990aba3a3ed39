package waypost.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.api.SchemaName;

/**
 * Where a job stands.
 *
 * @param failure why a finished job was refused, or why an unfinished one is stuck
 * @param since when the job last moved
 */
public record Status(
        Phase phase, boolean cancelled, @Nullable Failure failure, Instant since) {
    /** Longer than five deliveries of a step whose function dies, and so cannot report, each time. */
    private static final Duration STALLED_AFTER = Duration.ofMinutes(90);

    public enum Phase {
        WAITING,
        READING,
        WORKING,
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
    public record Failure(String code, String detail) {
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
    public Status in(Phase next, Instant now) {
        return new Status(next, cancelled, null, now);
    }

    public Status failing(Failure why, Instant now) {
        return new Status(phase, cancelled, why, now);
    }

    /** A chunk is done. Another may still be a dead letter, so the failure stays. */
    public Status movedAt(Instant now) {
        return new Status(phase, cancelled, failure, now);
    }

    public Status asCancelled() {
        return new Status(phase, true, failure, since);
    }
}
