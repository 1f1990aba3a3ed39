package waypost.manage.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.FinalRows;
import waypost.clicks.count.SealedDays;
import waypost.clicks.count.Subject;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Consistency;
import waypost.core.storage.Key;
import waypost.core.storage.Tables;

/** Answers questions about a link, a campaign or a brand. */
public final class ReportService {
    private static final int MAX_GROUPS = FinalRows.TOP_GROUPS;
    private static final String OTHER = "other";
    private static final int CONCURRENT_LINKS = 16;

    public record LinkClicks(Link link, long clicks) {}

    private final Tables tables;
    private final CountReader counts;
    private final SealedDays days;

    public ReportService(Tables tables) {
        this.tables = tables;
        this.counts = new CountReader(tables);
        this.days = new SealedDays(tables);
    }

    public Report of(Subject subject, ReportQuery query) {
        Span span = query.span();
        RangeCounts figures = RangeCounts.read(counts, subject, span);
        Instant from =
                query.from() != null ? span.from() : figures.firstMinute().orElse(span.to());
        long clicks = figures.total(ClickCounts::clicks);
        // Uniques are kept by the quarter hour, and a range may cut one.
        long uniques = Math.min(clicks, Uniques.in(figures.slices(), span.firstQuarter()));
        Finality finality =
                Finality.of(figures.days(), days.closedSince(span.firstQuarter().day()));
        return new Report(
                clicks,
                figures.total(ClickCounts::bots),
                uniques,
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

    /** A campaign's or brand's rows keep only their largest links, so they name the candidates and no more. */
    public List<LinkClicks> topLinks(Subject subject, Span span, int limit) {
        List<Key> candidates = RangeCounts.read(counts, subject, span).groups(Dimension.LINK).stream()
                .limit(2L * limit)
                .map(group -> LinkKey.fromId(group.key()).storageKey())
                .toList();
        return tables.getAll(candidates, Consistency.STRONG).values().stream()
                .map(item -> item.read(Link.class))
                .gather(Gatherers.mapConcurrent(
                        CONCURRENT_LINKS,
                        link -> new LinkClicks(
                                link,
                                RangeCounts.read(counts, Subject.of(link), span).total(ClickCounts::clicks))))
                .filter(top -> top.clicks() > 0)
                .sorted(Comparator.comparingLong(LinkClicks::clicks)
                        .reversed()
                        .thenComparing(top -> top.link().key().id()))
                .limit(limit)
                .toList();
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
