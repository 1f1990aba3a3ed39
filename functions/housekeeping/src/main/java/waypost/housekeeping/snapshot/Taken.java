package waypost.housekeeping.snapshot;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * Where a brand's snapshot stands.
 *
 * @param runId the run that holds the brand's files, or last did
 * @param heldAt when that run last showed itself; none once it has ended
 * @param takenAt when the last finished run began; none before the first, and in format 1
 * @param fullAt when the last renewal began
 * @param renewalCursor where the next run goes on with that renewal, if it has not ended
 * @param caughtUpAt when the last finished {@link CatchUp} began, if there was one after that run
 * @param historyFrom from when the history's files may lack audit entries; none if they may lack all
 */
record Taken(
        @JsonProperty("mark") String runId,
        @JsonProperty("heldAt") @Nullable Instant heldAt,
        @JsonProperty("takenAt") @Nullable Instant takenAt,
        @JsonProperty("fullAt") Instant fullAt,
        @JsonProperty("renewalCursor") @Nullable String renewalCursor,
        @JsonProperty("caughtUpAt") @Nullable Instant caughtUpAt,
        @JsonProperty("historyFrom") @Nullable Instant historyFrom)
        implements Stored {
    static final Taken NEVER = new Taken("", null, null, Instant.EPOCH, null, null, null);

    /** A link or an audit entry shows in its index within this long of its own time: a request lasts 29 s at most. */
    private static final Duration INDEXED_WITHIN = Duration.ofMinutes(1);

    /** Catches what leaves no trace among a brand's own changes, such as a block on a host. */
    private static final Duration RENEW_EVERY = Duration.ofDays(1);

    /** Longer than a step can take. */
    private static final Duration HOLD = Duration.ofMinutes(20);

    private static final Duration CLOCKS_DIFFER_BY = Duration.ofSeconds(5);

    static Key keyOf(String brandId) {
        return TableName.CONTROL.key("snapshot#" + brandId);
    }

    /** From when links and changes may be missing. None if all may be, as when the last run's clock was ahead. */
    @Nullable
    Instant missingFrom(Instant now) {
        return takenAt == null || isAhead(takenAt, now) || isAhead(fullAt, now) ? null : missedBy(takenAt);
    }

    /** Up to when the files have the brand's new links and changes, if that is known. */
    Optional<Instant> completeAt(Instant now) {
        return Optional.ofNullable(caughtUpAt)
                .or(() -> Optional.ofNullable(takenAt))
                .filter(time -> !isAhead(time, now));
    }

    /** As {@link #missingFrom}, for the history. */
    @Nullable
    Instant historyMissingFrom(Instant now) {
        return historyFrom == null || isAhead(historyFrom, now) ? null : historyFrom;
    }

    /** Whether the last run left older audit entries to copy. */
    boolean isHistoryBehind() {
        return takenAt == null || historyFrom == null || historyFrom.isBefore(missedBy(takenAt));
    }

    /** Whether no run of any format has finished. */
    boolean isFirst() {
        return fullAt.equals(Instant.EPOCH);
    }

    /** From when a reading that began at a time may have missed links and changes. */
    static Instant missedBy(Instant began) {
        return began.minus(INDEXED_WITHIN);
    }

    boolean isDueForRenewal(Instant now) {
        return renewalCursor == null && !now.isBefore(fullAt.plus(RENEW_EVERY));
    }

    boolean isHeld(Instant now) {
        return heldAt != null && Duration.between(heldAt, now).abs().compareTo(HOLD) < 0;
    }

    Taken heldBy(String run, Instant now) {
        return new Taken(run, now, takenAt, fullAt, renewalCursor, caughtUpAt, historyFrom);
    }

    Taken withHistoryFrom(Instant time) {
        return new Taken(runId, heldAt, takenAt, fullAt, renewalCursor, caughtUpAt, time);
    }

    Taken afterRun(SnapshotRun run, @Nullable String cursor) {
        return new Taken(
                run.id(), null, run.startedAt(), run.renews() ? run.startedAt() : fullAt, cursor, null, historyFrom);
    }

    /** {@code began} is none if the catch-up did not finish. */
    Taken afterCatchUp(@Nullable Instant began) {
        return new Taken(runId, null, takenAt, fullAt, renewalCursor, began == null ? caughtUpAt : began, historyFrom);
    }

    private static boolean isAhead(Instant time, Instant now) {
        return time.isAfter(now.plus(CLOCKS_DIFFER_BY));
    }
}
