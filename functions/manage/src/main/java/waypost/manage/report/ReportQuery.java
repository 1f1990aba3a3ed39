package waypost.manage.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.CountReader;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;

/**
 * What a report is asked.
 *
 * @param from none for all time, in which case the series starts with the first figure
 * @param topLinks how many, or 0
 * @param compare whether to add the previous period, which needs {@code from}
 */
public record ReportQuery(
        @Nullable Instant from,
        Instant to,
        Interval interval,
        ZoneId zone,
        Filters filters,
        @Nullable Grouping groupBy,
        List<Grouping> breakdowns,
        int topLinks,
        boolean compare) {
    public ReportQuery(@Nullable Instant from, Instant to, Interval interval, ZoneId zone, @Nullable Grouping groupBy) {
        this(from, to, interval, zone, Filters.NONE, groupBy, List.of(), 0, false);
    }

    /** Groups are kept by the quarter hour, so a range is widened to match, and they still add up to the clicks. */
    Span span() {
        Span span = new Span(requireNonNullElse(from, CountReader.EARLIEST), to);
        return groupBy == null && breakdowns.isEmpty() ? span : span.inWholeQuarters();
    }

    Stream<Grouping> groupings() {
        return Stream.of(
                        Stream.ofNullable(groupBy),
                        breakdowns.stream(),
                        topLinks > 0 ? Stream.of(Grouping.of(Grouping.Kind.LINK)) : Stream.<Grouping>empty())
                .flatMap(some -> some)
                .distinct();
    }

    boolean isFiltered() {
        return !filters.conditions().isEmpty();
    }

    boolean needsWarehouse() {
        return isFiltered()
                || groupings()
                        .map(Grouping::kind)
                        .anyMatch(kind -> kind.dimension() == null && kind != Grouping.Kind.HOUR_OF_WEEK);
    }

    /** The totals and series of the range before, for as much of this one as has passed. */
    ReportQuery previous(Instant now) {
        Span earlier = PreviousRange.of(span(), requireNonNull(from), interval, zone, now);
        return new ReportQuery(earlier.from(), earlier.to(), interval, zone, filters, null, List.of(), 0, false);
    }
}
