package waypost.manage.report;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import waypost.clicks.count.Quarter;

/** Chooses the range that a report is compared with. */
final class PreviousRange {
    /** Rounding makes "the last 7 days" a little longer than 7 days. So much of it does not count as a further day or hour. */
    private static final Duration MOST_ROUNDING = Duration.ofMinutes(30);

    private static final int ROUNDING_IS_ONE_PART_IN = 40;

    private PreviousRange() {}

    /**
     * It lies a whole number of intervals earlier, or of days if the range starts at midnight, and ends at the point that the
     * range has reached.
     *
     * @param asked the start before it was rounded
     */
    static Span of(Span span, Instant asked, Interval interval, ZoneId zone, Instant now) {
        ZonedDateTime start = span.from().atZone(zone);
        Interval step = startsOne(Interval.DAY, asked.atZone(zone)) ? Interval.DAY : interval;
        Duration rounding = startsOne(step, asked.atZone(zone))
                ? Duration.ZERO
                : Collections.min(List.of(
                        MOST_ROUNDING, Duration.between(span.from(), span.to()).dividedBy(ROUNDING_IS_ONE_PART_IN)));
        long back = step.unit()
                        .between(start, span.to().minus(rounding).minusNanos(1).atZone(zone))
                + 1;
        Instant end = reached(span, interval, now)
                .atZone(zone)
                .minus(back, step.unit())
                .toInstant();
        return new Span(start.minus(back, step.unit()).toInstant(), Collections.min(List.of(end, span.from())));
    }

    private static boolean startsOne(Interval interval, ZonedDateTime time) {
        return time.isEqual(interval.startOf(time));
    }

    /** By hour or day it moves only by the quarter hour, so that a stored answer serves for that long. */
    private static Instant reached(Span span, Interval interval, Instant now) {
        Instant passed = interval == Interval.MINUTE
                ? now.plusMillis(1)
                : Quarter.of(now).end();
        return now.isAfter(span.from()) && passed.isBefore(span.to()) ? passed : span.to();
    }
}
