package waypost.manage.report;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.Quarter;
import waypost.clicks.count.Slice;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Grouping;

/** A subject's rows over a range, oldest day first. */
record RangeCounts(Span span, List<Slice> slices) implements Figures {
    static RangeCounts read(CountReader counts, Subject subject, Span span) {
        List<Slice> slices = new ArrayList<>();
        counts.read(subject, span.firstQuarter(), span.lastQuarter(), slices::add);
        return of(span, slices);
    }

    static RangeCounts of(Span span, List<Slice> slices) {
        return new RangeCounts(
                span, slices.stream().sorted(Comparator.comparing(Slice::day)).toList());
    }

    @Override
    public long clicks() {
        return total(ClickCounts::clicks);
    }

    @Override
    public long bots() {
        return total(ClickCounts::bots);
    }

    @Override
    public void forEachClickTime(TimeReader reader) {
        forEachMinute(ClickCounts::clicks, reader);
    }

    /** They are kept by the quarter hour, and a range may cut one. */
    @Override
    public long uniques() {
        return Math.min(clicks(), Uniques.in(slices, span.firstQuarter()));
    }

    private void forEachMinute(Function<ClickCounts, Map<Integer, Long>> counts, TimeReader reader) {
        for (Slice slice : slices) {
            long midnight = Quarter.firstOf(slice.day()).start().getEpochSecond();
            counts.apply(slice.counts()).forEach((minute, count) -> {
                if (span.holds(midnight + 60L * minute)) {
                    reader.accept(midnight + 60L * minute, count);
                }
            });
        }
    }

    private long total(Function<ClickCounts, Map<Integer, Long>> counts) {
        LongAdder total = new LongAdder();
        forEachMinute(counts, (_, count) -> total.add(count));
        return total.sum();
    }

    /** The first minute with a click or a bot. */
    Optional<Instant> firstMinute() {
        return active().map(Span::from);
    }

    /** From the first minute with a click or a bot to the last. */
    Optional<Span> active() {
        LongSummaryStatistics minutes = new LongSummaryStatistics();
        forEachMinute(ClickCounts::clicks, (second, _) -> minutes.accept(second));
        forEachMinute(ClickCounts::bots, (second, _) -> minutes.accept(second));
        return minutes.getCount() == 0
                ? Optional.empty()
                : Optional.of(new Span(
                        Instant.ofEpochSecond(minutes.getMin()), Instant.ofEpochSecond(minutes.getMax() + 60)));
    }

    @Override
    public List<Report.Group> groups(Grouping grouping) {
        Dimension dimension = requireNonNull(grouping.kind().dimension());
        Map<String, Long> sums = new HashMap<>();
        slices.forEach(slice ->
                slice.counts().groupsOf(dimension).forEach((key, clicks) -> sums.merge(key, clicks, Long::sum)));
        return Figures.ranked(sums);
    }

    boolean isExact(Dimension dimension, String group) {
        return slices.stream().allMatch(slice -> slice.counts().isExact(dimension, group));
    }

    /** The minutes at either end whose clicks are in the groups but not in the range, which cuts their quarter hour. */
    List<Span> excess() {
        Span whole = span.inWholeQuarters();
        List<Span> excess = new ArrayList<>();
        BiConsumer<Instant, Instant> check = (from, to) -> {
            if (slices.stream().anyMatch(slice -> slice.clicksBetween(from, to) > 0)) {
                excess.add(new Span(from, to));
            }
        };
        check.accept(whole.from(), span.from());
        check.accept(span.to(), whole.to());
        return excess;
    }

    Set<LocalDate> days() {
        return slices.stream().map(Slice::day).collect(Collectors.toSet());
    }
}
