package waypost.manage.warehouse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.LogVersions;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.DayRepository;
import waypost.clicks.warehouse.Reconciliation;
import waypost.management.office.Office;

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

    static DayView of(DayRecord day, String mark) {
        Optional<DayRecord.Closed> closed = Optional.ofNullable(day.closed());
        return new DayView(
                day.day().toString(),
                stateOf(day),
                day.dueAt(),
                closed.map(DayRecord.Closed::at).orElse(null),
                closed.map(DayRecord.Closed::revision).orElse(null),
                !mark.isEmpty() && !day.covers(mark),
                day.failure(),
                closed.map(DayRecord.Closed::report).orElse(null));
    }

    /** Every day that has a log, or that the close or an operator has touched. */
    static NavigableMap<LocalDate, DayView> all(Office office) {
        NavigableMap<LocalDate, DayRecord> records = new DayRepository(office.tables()).all();
        NavigableMap<LocalDate, DayView> days = new TreeMap<>();
        records.forEach((day, known) -> days.put(day, of(known, "")));
        for (LogVersions.Latest log : new LogVersions(office.tables(), office.clock()).all()) {
            days.put(log.day(), of(records.getOrDefault(log.day(), DayRecord.untouched(log.day())), log.version()));
        }
        return days;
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
