package waypost.clicks.count;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Parallel;
import waypost.core.storage.Tables;

/** Reads a subject's figures: final rows where a day has them, and otherwise live ones. */
public final class CountReader {
    /** No line is counted outside these times, so a range can be cut to them. */
    public static final Instant EARLIEST = Instant.EPOCH;

    public static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private static final int SUBJECTS_AT_ONCE = 32;

    private final LiveCounts live;
    private final FinalRows finalRows;

    public CountReader(LiveCounts live, FinalRows finalRows) {
        this.live = live;
        this.finalRows = finalRows;
    }

    public static CountReader over(Tables tables, ObjectStore objects) {
        LiveCounts live = new LiveCounts(tables, objects);
        return new CountReader(live, new FinalRows(tables, live));
    }

    /** Hands over the figures from one quarter hour to another, both included, in no order. */
    public void read(Subject subject, Quarter first, Quarter last, Consumer<Slice> reader) {
        readEach(List.of(subject), first, last, (_, slices) -> slices.forEach(reader));
    }

    /** The same for some of one brand's subjects, side by side. The reader is called once for each, on any thread. */
    public void readEach(List<Subject> subjects, Quarter first, Quarter last, BiConsumer<Subject, List<Slice>> reader) {
        if (subjects.isEmpty()) {
            return;
        }
        // The close writes a final row and then deletes the live ones. Reading live rows first therefore finds a day in
        // one or the other.
        Map<Subject, Map<LocalDate, ClickCounts>> openDays = live.byDay(subjects, first, last);
        Parallel.forEach(subjects, SUBJECTS_AT_ONCE, subject -> {
            Map<LocalDate, ClickCounts> open = requireNonNull(openDays.get(subject));
            List<Slice> slices = new ArrayList<>();
            finalRows.days(subject, first.day(), last.day()).forEach(row -> {
                open.remove(row.total().day());
                finalRows.within(subject, row, first, last).forEach(slices::add);
            });
            open.forEach((day, counts) -> slices.add(new Slice(day, counts, null)));
            reader.accept(subject, slices);
        });
    }

    /** The clicks that each of some of one brand's subjects had, from one minute up to but not including another. */
    public Map<Subject, Long> clicks(List<Subject> subjects, Instant from, Instant to) {
        if (subjects.isEmpty()) {
            return Map.of();
        }
        Quarter first = Quarter.of(from);
        Quarter last = Quarter.of(to.minusSeconds(1));
        Map<Subject, Map<LocalDate, ClickCounts>> open = live.byDay(subjects, first, last);
        Map<Subject, Long> clicks = new ConcurrentHashMap<>();
        Parallel.forEach(subjects, SUBJECTS_AT_ONCE, subject -> {
            Map<LocalDate, ClickCounts> days = requireNonNull(open.get(subject));
            finalRows
                    .days(subject, first.day(), last.day())
                    .forEach(row -> days.put(row.total().day(), row.total().counts()));
            clicks.put(
                    subject,
                    days.entrySet().stream()
                            .mapToLong(day -> new Slice(day.getKey(), day.getValue(), null).clicksBetween(from, to))
                            .sum());
        });
        return clicks;
    }
}
