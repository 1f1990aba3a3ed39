package waypost.housekeeping.snapshot;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;

/** Copies changes of links and campaigns from a brand's audit log, into a file for each day. Any call may be repeated. */
final class HistoryCopier {
    /** Each is a file to rewrite. */
    private static final int DAYS_PER_STEP = 50;

    private final AuditLog audit;
    private final SnapshotFiles files;
    private final int entriesPerStep;

    HistoryCopier(AuditLog audit, SnapshotFiles files, int entriesPerStep) {
        this.audit = audit;
        this.files = files;
        this.entriesPerStep = entriesPerStep;
    }

    /** Copies the oldest entries from a time on, and gives the time from which to go on if there are more. */
    Optional<Instant> copy(String brandId, @Nullable Instant from) {
        Map<LocalDate, Map<String, HistoryLine>> days = new TreeMap<>();
        Instant next = null;
        Instant last = Instant.MIN;
        Iterator<AuditEntry> entries = audit.allOfBrand(brandId, from).iterator();
        for (int read = 0; next == null && entries.hasNext(); read++) {
            AuditEntry entry = entries.next();
            Instant at = entry.at().truncatedTo(ChronoUnit.MILLIS);
            // A step never ends between entries of one moment, or the next might get no further.
            if ((read >= entriesPerStep || days.size() >= DAYS_PER_STEP) && at.isAfter(last)) {
                next = at;
            } else {
                for (HistoryLine line : HistoryLine.of(entry)) {
                    days.computeIfAbsent(LocalDate.ofInstant(at, ZoneOffset.UTC), _ -> new LinkedHashMap<>())
                            .merge(line.id(), line, HistoryLine::orEarlier);
                }
                last = at;
            }
        }
        days.forEach((day, lines) -> files.merge(
                "history/" + brandId + "/" + day, HistoryLine.class, HistoryLine::id, lines, HistoryLine::orEarlier));
        return Optional.ofNullable(next);
    }
}
