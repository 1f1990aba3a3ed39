package waypost.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import waypost.count.Counts;
import waypost.count.Days;
import waypost.count.Dimension;
import waypost.count.FinalRows;
import waypost.count.Subject;
import waypost.count.Tally;
import waypost.link.Link;
import waypost.link.LinkKey;
import waypost.storage.Consistency;
import waypost.storage.Key;
import waypost.storage.Tables;

/** Answers questions about a link, a campaign or a brand. */
public final class Reports {
    private static final int MAX_GROUPS = FinalRows.TOP_GROUPS;
    private static final String OTHER = "other";
    private static final int CONCURRENT_LINKS = 16;

    public record LinkClicks(Link link, long clicks) {}

    private final Tables tables;
    private final Counts counts;
    private final Days days;

    public Reports(Tables tables) {
        this.tables = tables;
        this.counts = new Counts(tables);
        this.days = new Days(tables);
    }

    public Report of(Subject subject, Question question) {
        Span span = question.span();
        Figures figures = Figures.read(counts, subject, span);
        Instant from =
                question.from() != null ? span.from() : figures.firstMinute().orElse(span.to());
        long clicks = figures.total(Tally::clicks);
        // Uniques are kept by the quarter hour, and a range may cut one.
        long uniques = Math.min(clicks, Uniques.in(figures.slices(), span.firstQuarter()));
        Finality finality =
                Finality.of(figures.days(), days.closedSince(span.firstQuarter().day()));
        return new Report(
                clicks,
                figures.total(Tally::bots),
                uniques,
                finality.covers(span),
                null,
                from,
                span.to(),
                question.interval(),
                question.zone(),
                from.isBefore(span.to())
                        ? series(figures, new Span(from, span.to()), question).points(finality)
                        : List.of(),
                question.groupBy() == null ? List.of() : withOther(figures.groups(question.groupBy()), clicks));
    }

    /** A campaign's or brand's rows keep only their largest links, so they name the candidates and no more. */
    public List<LinkClicks> topLinks(Subject subject, Span span, int limit) {
        List<Key> candidates = Figures.read(counts, subject, span).groups(Dimension.LINK).stream()
                .limit(2L * limit)
                .map(group -> LinkKey.fromId(group.key()).storageKey())
                .toList();
        return tables.getAll(candidates, Consistency.STRONG).values().stream()
                .map(item -> item.read(Link.class))
                .gather(Gatherers.mapConcurrent(
                        CONCURRENT_LINKS,
                        link -> new LinkClicks(
                                link,
                                Figures.read(counts, Subject.of(link), span).total(Tally::clicks))))
                .filter(top -> top.clicks() > 0)
                .sorted(Comparator.comparingLong(LinkClicks::clicks)
                        .reversed()
                        .thenComparing(top -> top.link().key().id()))
                .limit(limit)
                .toList();
    }

    private static Series series(Figures figures, Span span, Question question) {
        Series series = new Series(span, question.interval(), question.zone());
        figures.forEachMinute(Tally::clicks, series::add);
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
