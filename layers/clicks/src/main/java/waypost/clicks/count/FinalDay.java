package waypost.clicks.count;

import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;

/**
 * One subject's final figures for one UTC day, gathered for {@link FinalRows#settle}. The parts may be added in any
 * order, and a time may be any instant within its minute or quarter hour.
 */
public final class FinalDay {
    /** A brand's day can name millions of links. Past twice this many groups, the smallest are dropped. */
    private static final int GROUPS_IN_MEMORY = 5000;

    private static final class Part {
        final ClickCounts counts = ClickCounts.empty();
        final Map<Long, Long> returning = new HashMap<>();
        long first;

        void addAll(Part other) {
            counts.addAll(other.counts);
            ClickCounts.addAll(returning, other.returning);
            first += other.first;
        }

        Slice toSlice(LocalDate day) {
            counts.keepTop(FinalRows.TOP_GROUPS);
            boolean given = first > 0 || !returning.isEmpty() || counts.clicks().isEmpty();
            boolean exact = given && returning.size() <= Recurrence.MAX_EARLIER_QUARTERS;
            return new Slice(day, counts, exact ? new Recurrence(first, returning) : null);
        }
    }

    private final Subject subject;
    private final LocalDate day;
    private final NavigableMap<Quarter, Part> parts = new TreeMap<>();

    public FinalDay(Subject subject, LocalDate day) {
        this.subject = subject;
        this.day = day;
    }

    /** One de-duplicated line: does the work of every other method here but {@link #addUniques}. */
    public void add(Click click) {
        ClickCounts part = partAt(click.at()).counts;
        part.add(subject, List.of(click));
        bound(part);
    }

    public void addClicks(Instant minute, long clicks) {
        if (clicks > 0) {
            partAt(minute).counts.addClicks(minute, clicks);
        }
    }

    public void addBots(Instant minute, long bots) {
        if (bots > 0) {
            partAt(minute).counts.addBots(minute, bots);
        }
    }

    /** Says where clicks belong in one dimension. Bots belong to no group. */
    public void addGroup(Instant quarter, Dimension dimension, @Nullable String value, long clicks) {
        if (clicks > 0 && subject.dimensions().contains(dimension)) {
            ClickCounts part = partAt(quarter).counts;
            part.addGroup(dimension, value, clicks);
            bound(part);
        }
    }

    /**
     * Makes uniques exact; see {@link Recurrence}.
     *
     * @param lastClicked when these members had last clicked before this quarter hour, on any day
     */
    public void addUniques(Instant quarter, @Nullable Instant lastClicked, long members) {
        Part part = partAt(quarter);
        if (lastClicked == null) {
            part.first += members;
        } else {
            part.returning.merge(Quarter.of(lastClicked).sinceEpoch(), members, Long::sum);
        }
    }

    /** Names a member ({@link Subject#uniqueOf}), so that it is not counted again if it clicks on a day still open. */
    public void addMember(Instant quarter, String member) {
        partAt(quarter).counts.uniques().add(member);
    }

    public Subject subject() {
        return subject;
    }

    public LocalDate day() {
        return day;
    }

    /** Take this before {@link #quarters}, which drops each quarter's small groups. */
    Slice total() {
        Part total = new Part();
        parts.values().forEach(total::addAll);
        return total.toSlice(day);
    }

    NavigableMap<Quarter, Slice> quarters() {
        NavigableMap<Quarter, Slice> slices = new TreeMap<>();
        parts.forEach((quarter, part) -> slices.put(quarter, part.toSlice(day)));
        return slices;
    }

    private Part partAt(Instant time) {
        Quarter quarter = Quarter.of(time);
        if (!quarter.day().equals(day)) {
            throw new IllegalArgumentException(time + " is not on " + day);
        }
        return parts.computeIfAbsent(quarter, _ -> new Part());
    }

    private static void bound(ClickCounts part) {
        if (part.groups().values().stream().anyMatch(counts -> counts.size() > 2 * GROUPS_IN_MEMORY)) {
            part.keepTop(GROUPS_IN_MEMORY);
        }
    }
}
