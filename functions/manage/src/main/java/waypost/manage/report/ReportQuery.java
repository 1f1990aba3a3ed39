package waypost.manage.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.core.campaign.Campaign;
import waypost.management.access.Actor;
import waypost.management.access.Scope;

/**
 * What a report is asked.
 *
 * @param from none for all time, in which case the series starts with the first figure
 * @param topLinks how many, or 0
 * @param compare whether to add the previous period, which needs {@code from}
 * @param reader whose grant decides which links and campaigns the report may name; none if nothing is hidden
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
        boolean compare,
        @Nullable Actor reader) {
    /** The groupings whose keys are a link's own text, and can differ among a campaign's links. */
    private static final Set<Grouping.Kind> OF_THE_LINK = Set.of(
            Grouping.Kind.TAG,
            Grouping.Kind.FOLDER,
            Grouping.Kind.DOMAIN,
            Grouping.Kind.UTM_SOURCE,
            Grouping.Kind.UTM_MEDIUM,
            Grouping.Kind.UTM_CAMPAIGN);

    public ReportQuery(
            @Nullable Instant from,
            Instant to,
            Interval interval,
            ZoneId zone,
            Filters filters,
            @Nullable Grouping groupBy,
            List<Grouping> breakdowns,
            int topLinks,
            boolean compare) {
        this(from, to, interval, zone, filters, groupBy, breakdowns, topLinks, compare, null);
    }

    /**
     * The same question under a grant. The brand's report is that of the grant's folders. A campaign's counts all its links,
     * unless it would show or test the text of one that has been put in another folder.
     */
    ReportQuery readBy(Actor actor, Subject.Kind subject) {
        boolean cut = switch (subject) {
            case BRAND -> true;
            case CAMPAIGN ->
                Stream.concat(groupings(), filters.groupings())
                                .map(Grouping::kind)
                                .anyMatch(OF_THE_LINK::contains)
                        || filters.groupings().anyMatch(grouping -> grouping.kind() == Grouping.Kind.VARIANT);
            case LINK -> false;
        };
        return new ReportQuery(
                from,
                to,
                interval,
                zone,
                cut ? filters.within(actor.grant().folders()) : filters,
                groupBy,
                breakdowns,
                topLinks,
                compare,
                actor.grant().isWhole() ? null : actor);
    }

    /** Whether it asks about UTM values, for a reader who may not see those that are filled with a recipient's. */
    boolean hidesFilledUtm() {
        return reader != null
                && !reader.grant().has(Scope.RECIPIENTS)
                && Stream.concat(groupings(), filters.groupings())
                        .anyMatch(grouping -> grouping.kind().isUtm());
    }

    boolean covers(Campaign campaign) {
        return reader == null || reader.grant().covers(campaign);
    }

    boolean coversAllFolders() {
        return reader == null || reader.grant().coversAllFolders();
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
        return !filters.asked().isEmpty();
    }

    boolean needsWarehouse() {
        return !filters.conditions().isEmpty()
                || groupings()
                        .map(Grouping::kind)
                        .anyMatch(kind -> kind.dimension() == null && kind != Grouping.Kind.HOUR_OF_WEEK);
    }

    /** The totals and series of the range before, for as much of this one as has passed. */
    ReportQuery previous(Instant now) {
        Span earlier = PreviousRange.of(span(), requireNonNull(from), interval, zone, now);
        return new ReportQuery(
                earlier.from(), earlier.to(), interval, zone, filters, null, List.of(), 0, false, reader);
    }
}
