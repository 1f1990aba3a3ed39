package waypost.manage.warehouse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.Reconciliation;

/** A UTC day and its close, as the operator sees them. */
public record DayView(
        String day,
        DayState state,

        @JsonPropertyDescription("When the day closes by itself")
        Instant dueAt,

        @Nullable Instant closedAt,

        @JsonPropertyDescription("That of the last close to finish") @Nullable
        Integer revision,

        @JsonPropertyDescription("Whether the log has lines that no close has seen")
        boolean newLines,

        @JsonPropertyDescription("Why the close in progress last failed. It is tried again") @Nullable
        String failure,

        @Nullable Reconciliation report) {
    public enum DayState {
        OPEN,
        QUEUED,
        CLOSING,
        CLOSED
    }

    static DayView of(DayRecord day, String logVersion) {
        Optional<DayRecord.Closed> closed = Optional.ofNullable(day.closed());
        return new DayView(
                day.day().toString(),
                stateOf(day),
                day.dueAt(),
                closed.map(DayRecord.Closed::at).orElse(null),
                closed.map(DayRecord.Closed::revision).orElse(null),
                !logVersion.isEmpty() && !day.covers(logVersion),
                day.failure(),
                closed.map(DayRecord.Closed::report).orElse(null));
    }

    /** Closed after its last lines were due, with nothing since. */
    boolean isSettled() {
        return state == DayState.CLOSED && !newLines && closedAt != null && !closedAt.isBefore(dueAt);
    }

    private static DayState stateOf(DayRecord day) {
        if (day.queued()) {
            return DayState.QUEUED;
        }
        if (day.isClosing()) {
            return DayState.CLOSING;
        }
        return day.closed() == null ? DayState.OPEN : DayState.CLOSED;
    }
}
