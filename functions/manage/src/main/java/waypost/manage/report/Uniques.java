package waypost.manage.report;

import java.util.List;
import waypost.clicks.count.Quarter;
import waypost.clicks.count.Sketch;
import waypost.clicks.count.Slice;

/** Counts distinct members over rows of which some are final, and exact, and others only estimated. */
final class Uniques {
    private Uniques() {}

    /** Exact for as long as the days are final. The later days add whom their sketches have not seen before. */
    static long in(List<Slice> byDay, Quarter start) {
        long exact = 0;
        Sketch seen = new Sketch();
        int next = 0;
        for (; next < byDay.size(); next++) {
            Slice slice = byDay.get(next);
            if (slice.recurrence() == null && !slice.counts().clicks().isEmpty()) {
                break;
            }
            exact += exactIn(slice, start);
            seen.addAll(slice.counts().uniques());
        }
        long seenBefore = seen.estimate();
        for (Slice slice : byDay.subList(next, byDay.size())) {
            // A final row need not name its members.
            exact += slice.counts().uniques().estimate() == 0 ? exactIn(slice, start) : 0;
            seen.addAll(slice.counts().uniques());
        }
        return exact + Math.max(0, seen.estimate() - seenBefore);
    }

    private static long exactIn(Slice slice, Quarter start) {
        return slice.recurrence() == null ? 0 : slice.recurrence().newSince(start);
    }
}
