package waypost.manage.report;

import java.time.LocalDate;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which part of a report the daily close has settled.
 *
 * @param open the days that have figures and are not closed
 */
record Finality(NavigableSet<LocalDate> open, NavigableSet<LocalDate> closed) {
    static Finality of(Set<LocalDate> withFigures, NavigableSet<LocalDate> closed) {
        NavigableSet<LocalDate> open = new TreeSet<>(withFigures);
        open.removeAll(closed);
        return new Finality(open, closed);
    }

    /** A day without figures need not have been closed, as long as the close has come that far. */
    boolean covers(Span span) {
        LocalDate last = span.lastQuarter().day();
        return closed.ceiling(last) != null
                && open.subSet(span.firstQuarter().day(), true, last, true).isEmpty();
    }
}
