package waypost.manage.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.SealedDays;
import waypost.clicks.count.Subject;
import waypost.core.link.Link;

/** Answers questions about a link, a campaign or a brand. */
public final class ReportService {
    private static final int MAX_GROUPS = ClickCounts.TOP_GROUPS;
    private static final String OTHER = "other";

    private final CountReader counts;
    private final SealedDays days;

    public ReportService(CountReader counts, SealedDays days) {
        this.counts = counts;
        this.days = days;
    }

    Report ofLink(Link link, ReportQuery query) {
        return of(Subject.of(link), query).withEarlierClicks(link.creation().earlierClicks());
    }

    public Report of(Subject subject, ReportQuery query) {
        return of(RangeCounts.read(counts, subject, query.span()), query);
    }

    Report of(RangeCounts figures, ReportQuery query) {
        Span span = figures.span();
        Instant from =
                query.from() != null ? span.from() : figures.firstMinute().orElse(span.to());
        long clicks = figures.total(ClickCounts::clicks);

        Finality finality =
                Finality.of(figures.days(), days.closedSince(span.firstQuarter().day()));
        return new Report(
                clicks,
                figures.total(ClickCounts::bots),
                figures.uniques(),
                finality.covers(span),
                null,
                from,
                span.to(),
                query.interval(),
                query.zone(),
                from.isBefore(span.to())
                        ? series(figures, new Span(from, span.to()), query).points(finality)
                        : List.of(),
                query.groupBy() == null ? List.of() : withOther(figures.groups(query.groupBy()), clicks));
    }

    private static Series series(RangeCounts figures, Span span, ReportQuery query) {
        Series series = new Series(span, query.interval(), query.zone());
        figures.forEachMinute(ClickCounts::clicks, series::add);
        return series;
    }

    /** Ends the largest groups with the rest of the clicks, so that the groups add up. */
    private static List<Report.Group> withOther(List<Report.Group> kept, long clicks) {
        List<Report.Group> groups = kept.stream()
                .filter(group -> !group.key().equals(OTHER))
                .limit(MAX_GROUPS)
                .collect(Collectors.toCollection(ArrayList::new));
        long rest = clicks - groups.stream().mapToLong(Report.Group::clicks).sum();
        if (rest > 0) {
            groups.add(new Report.Group(OTHER, rest));
        }
        return groups;
    }
}
