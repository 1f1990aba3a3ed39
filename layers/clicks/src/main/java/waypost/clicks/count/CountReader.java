package waypost.clicks.count;

import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import waypost.core.link.Link;

/** Reads a subject's figures: final rows where a day has them, and otherwise live ones. */
public final class CountReader {
    /** No line is counted outside these times, so a range can be cut to them. */
    public static final Instant EARLIEST = Instant.EPOCH;

    public static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private final LiveRows liveRows;
    private final FinalRows finalRows;

    public CountReader(LiveRows liveRows, FinalRows finalRows) {
        this.liveRows = liveRows;
        this.finalRows = finalRows;
    }

    /** Hands over the figures from one quarter hour to another, both included, in no order. */
    public void read(Subject subject, Quarter first, Quarter last, Consumer<Slice> reader) {
        // The close writes a final row and then deletes the live ones. Reading live rows first therefore finds a day in
        // one or the other.
        Map<LocalDate, ClickCounts> live = new HashMap<>();
        liveRows.read(subject, first, last)
                .forEach(row -> live.computeIfAbsent(row.quarter().day(), _ -> ClickCounts.empty())
                        .addAll(row.counts()));
        finalRows.days(subject, first.day(), last.day()).forEach(row -> {
            live.remove(row.total().day());
            finalRows.within(subject, row, first, last).forEach(reader);
        });
        live.forEach((day, counts) -> reader.accept(new Slice(day, counts, null)));
    }

    /** Every click that a link has had here, which is what its click cap is held against. Bots are not among them. */
    public long allTimeClicks(Link link) {
        LongAdder clicks = new LongAdder();
        read(
                Subject.of(link),
                Quarter.of(EARLIEST),
                Quarter.of(LATEST),
                slice -> clicks.add(slice.counts().totalClicks()));
        return clicks.sum();
    }
}
