package waypost.manage.report;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.SealedDays;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.management.api.Warning;

/** Answers questions about a link, a campaign or a brand: from count rows where they can, and otherwise from the warehouse. */
public final class ReportService {
    /** How long a tap takes to show in count rows while counting keeps up: the edge log, a batch and a round. */
    public static final Duration DELAY_ON_AWS = Duration.ofMinutes(2);

    public static final Duration LOCAL_DELAY = Duration.ofSeconds(3);

    /** @param shownAt when the tables showed no more than the figures have */
    private record Source(Figures figures, Instant shownAt, List<Warning> warnings) {}

    /** One range's figures, and whence they came. */
    private record Counted(SettledCounts counts, Source source, Report.Period period) {}

    private final CountReader counts;
    private final SealedDays days;
    private final WarehouseClicks warehouse;
    private final GroupLister groups;
    private final TopLinkService topLinks;
    private final Duration delay;
    private final Clock clock;

    public ReportService(
            CountReader counts,
            SealedDays days,
            WarehouseClicks warehouse,
            GroupLister groups,
            TopLinkService topLinks,
            Duration delay,
            Clock clock) {
        this.counts = counts;
        this.days = days;
        this.warehouse = warehouse;
        this.groups = groups;
        this.topLinks = topLinks;
        this.delay = delay;
        this.clock = clock;
    }

    /** None if the caller should ask again, because the warehouse is still working. So too below. */
    public Optional<Report> of(Subject subject, ReportQuery query, Asker asker) {
        return clicks(subject, query, asker).map(report -> Report.of(report, null, null));
    }

    public Optional<Report> ofLink(Link link, ReportQuery query, Asker asker) {
        Long earlierClicks = query.isFiltered() ? null : link.creation().earlierClicks();
        return clicks(Subject.of(link), query, asker).map(report -> Report.of(report, earlierClicks, null));
    }

    Optional<TopLinks> topLinks(Subject subject, ReportQuery query) {
        RangeCounts rows = RangeCounts.read(counts, subject, query.span());
        Instant now = clock.instant();
        return query.isFiltered()
                ? warehouse
                        .of(subject, settle(rows), query, Asker.BRAND)
                        .map(figures -> new TopLinks(
                                topLinks.of(figures, query.topLinks()),
                                completeAt(figures.shownAt()),
                                figures.warnings()))
                : Optional.of(new TopLinks(topLinks.of(rows, query.topLinks()), completeAt(now), List.of()));
    }

    /** Candidates for the most clicked links of all time, whose own counts settle their order. */
    public Optional<List<LinkKey>> mostClicked(Subject subject, Filters filters, int limit) {
        ReportQuery query = new ReportQuery(
                null,
                clock.instant().plusSeconds(60),
                Interval.DAY,
                ZoneOffset.UTC,
                filters,
                null,
                List.of(),
                limit,
                false);
        RangeCounts rows = RangeCounts.read(counts, subject, query.span());
        Optional<? extends Figures> figures =
                query.isFiltered() ? warehouse.of(subject, settle(rows), query, Asker.BRAND) : Optional.of(rows);
        return figures.map(found -> found.groups(Grouping.of(Grouping.Kind.LINK)).stream()
                .limit(limit)
                .map(group -> LinkKey.fromId(group.key()))
                .toList());
    }

    Optional<ClickReport> clicks(Subject subject, ReportQuery query, Asker asker) {
        Instant now = clock.instant();
        Counted own = count(subject, query, asker).orElse(null);
        Counted previous = own != null && query.compare()
                ? count(subject, query.previous(now), asker).orElse(null)
                : null;
        if (own == null || (previous == null && query.compare())) {
            return Optional.empty();
        }
        Figures figures = own.source().figures();
        Map<String, List<Report.Group>> breakdowns = new LinkedHashMap<>();
        query.breakdowns()
                .forEach(grouping -> breakdowns.put(grouping.label(), groups.of(figures, grouping, query.zone())));
        return Optional.of(new ClickReport(
                query,
                own.counts().rows(),
                own.period(),
                own.counts().finality().covers(query.span()),
                query.groupBy() == null ? List.of() : groups.of(figures, query.groupBy(), query.zone()),
                breakdowns,
                query.topLinks() == 0 ? List.of() : topLinks.of(figures, query.topLinks()),
                previous == null ? null : previous.period(),
                completeAt(own.source().shownAt()),
                Stream.concat(Stream.of(own), Stream.ofNullable(previous))
                        .flatMap(counted -> counted.source().warnings().stream())
                        .distinct()
                        .toList()));
    }

    /** The time up to which figures are complete that the tables showed at another. */
    Instant completeAt(Instant shownAt) {
        return shownAt.minus(delay);
    }

    /** An all-time series starts with the subject's first tap, whatever the filters. One that is too long costs no query. */
    private Optional<Counted> count(Subject subject, ReportQuery query, Asker asker) {
        Instant now = clock.instant();
        Span span = query.span();
        SettledCounts settled = settle(RangeCounts.read(counts, subject, span));
        Instant from = query.from() != null
                ? span.from()
                : settled.rows().firstMinute().orElse(span.to());
        Series series =
                from.isBefore(span.to()) ? new Series(new Span(from, span.to()), query.interval(), query.zone()) : null;
        Optional<Source> found = query.needsWarehouse()
                ? warehouse
                        .of(subject, settled, query, asker)
                        .map(stored -> new Source(stored, stored.shownAt(), stored.warnings()))
                : Optional.of(new Source(settled.rows(), now, List.of()));
        return found.map(source -> {
            Figures figures = source.figures();
            List<Report.Point> points = series == null ? List.of() : series.points(figures, settled.finality());
            return new Counted(
                    settled,
                    source,
                    new Report.Period(from, span.to(), figures.clicks(), figures.bots(), figures.uniques(), points));
        });
    }

    private SettledCounts settle(RangeCounts rows) {
        return new SettledCounts(
                rows,
                Finality.of(
                        rows.days(), days.closedSince(rows.span().firstQuarter().day())));
    }
}
