package waypost.manage.report;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;

/**
 * What a report is asked.
 *
 * @param from none for all time, in which case the series starts with the first figure
 */
public record ReportQuery(
        @Nullable Instant from,
        Instant to,
        Interval interval,
        ZoneId zone,
        @Nullable Dimension groupBy) {
    /** Groups are kept by the quarter hour, so a range is widened to match, and they still add up to the clicks. */
    Span span() {
        Span span = new Span(requireNonNullElse(from, CountReader.EARLIEST), to);
        return groupBy == null ? span : span.inWholeQuarters();
    }
}
