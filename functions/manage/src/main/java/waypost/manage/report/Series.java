package waypost.manage.report;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import waypost.core.http.Problem;

/** Clicks by interval, with a point for each interval of a range, the empty ones too. */
final class Series {
    /** A month of minutes or five years of hours, in under half of the 6 MB that Lambda can answer with. */
    static final int MAX_POINTS = 50_000;

    private final List<ZonedDateTime> starts = new ArrayList<>();
    private final Instant to;
    private final long[] startSeconds;
    private final long[] clicks;

    Series(Span span, Interval interval, ZoneId zone) {
        ZonedDateTime start = interval.startOf(span.from().atZone(zone));
        for (; start.toInstant().isBefore(span.to()); start = interval.startAfter(start)) {
            if (starts.size() == MAX_POINTS) {
                throw Problem.invalid(
                        "range_too_long",
                        "interval",
                        "a series has at most 50,000 points; use a longer interval, or a shorter range with 'from' and 'to'");
            }
            starts.add(start);
        }
        to = span.to();
        startSeconds = starts.stream().mapToLong(ZonedDateTime::toEpochSecond).toArray();
        clicks = new long[starts.size()];
    }

    private void add(long epochSecond, long count) {
        int found = Arrays.binarySearch(startSeconds, epochSecond);
        clicks[found >= 0 ? found : -found - 2] += count;
    }

    List<Report.Point> points(Figures figures, Finality finality) {
        figures.forEachClickTime(this::add);
        return IntStream.range(0, clicks.length)
                .mapToObj(i -> {
                    Instant end = i + 1 < clicks.length ? starts.get(i + 1).toInstant() : to;
                    boolean isFinal = finality.covers(new Span(starts.get(i).toInstant(), end));
                    return new Report.Point(
                            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(starts.get(i)), clicks[i], isFinal);
                })
                .toList();
    }
}
