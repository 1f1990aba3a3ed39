package waypost.manage.report;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Quarter;
import waypost.core.http.Problem;

/** Whole minutes, from one time up to but not including another. */
public record Span(Instant from, Instant to) {
    /** Rounds outward, and stays within the times that can be counted. */
    public Span {
        if (!from.isBefore(to)) {
            throw Problem.invalid(
                    "from", "use a time before 'to', which is now unless given and is not itself included");
        }
        from = clamp(from, CountReader.EARLIEST, CountReader.LATEST.minusSeconds(60))
                .truncatedTo(ChronoUnit.MINUTES);
        to = clamp(to, from.plusSeconds(60), CountReader.LATEST)
                .minusNanos(1)
                .truncatedTo(ChronoUnit.MINUTES)
                .plusSeconds(60);
    }

    Quarter firstQuarter() {
        return Quarter.of(from);
    }

    Quarter lastQuarter() {
        return Quarter.of(to.minusSeconds(1));
    }

    Span inWholeQuarters() {
        return new Span(firstQuarter().start(), lastQuarter().end());
    }

    boolean holds(long epochSecond) {
        return epochSecond >= from.getEpochSecond() && epochSecond < to.getEpochSecond();
    }

    private static Instant clamp(Instant time, Instant earliest, Instant latest) {
        return time.isBefore(earliest) ? earliest : time.isAfter(latest) ? latest : time;
    }
}
