package waypost.clicks.count;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import waypost.clicks.log.Click;
import waypost.core.json.Json;

/**
 * A subject's figures for a quarter hour, on their way from a batch to a row. They stay JSON until someone needs them,
 * since most are a personal link's and are only passed on.
 *
 * @param subject as {@link Subject#name} gives it
 */
public record CountLine(String brandId, String subject, Quarter quarter, String json) {
    /**
     * One line for each subject and quarter hour among the clicks.
     *
     * @param counted which clicks count toward which subjects
     * @param inRunningTotal the links whose running totals have these clicks
     */
    public static List<CountLine> of(
            List<Click> clicks, BiPredicate<Subject, Click> counted, Set<Subject> inRunningTotal) {
        record Place(Subject subject, Quarter quarter) {}
        Map<Place, Tally> tallies = LinkedHashMap.newLinkedHashMap(clicks.size());
        for (Click click : clicks) {
            Quarter quarter = Quarter.of(click.at());
            for (Subject subject : Subject.allOf(click)) {
                if (counted.test(subject, click)) {
                    tallies.computeIfAbsent(new Place(subject, quarter), _ -> new Tally(subject))
                            .add(click);
                }
            }
        }
        List<CountLine> lines = new ArrayList<>(tallies.size());
        tallies.forEach((place, tally) -> {
            Subject subject = place.subject();
            ClickCounts counts = tally.sum();
            counts.keepTop(ClickCounts.TOP_GROUPS);
            if (inRunningTotal.contains(subject)) {
                counts.noteInRunningTotal();
            }
            lines.add(new CountLine(subject.brandId(), subject.name(), place.quarter(), Json.write(counts)));
        });
        return lines;
    }

    public static CountLine parse(String text) {
        String[] fields = text.split("\t", 4);
        return new CountLine(fields[0], fields[1], new Quarter(Long.parseLong(fields[2])), fields[3]);
    }

    /** Makes one line of all that share a subject and a quarter hour, and gives them in that order. */
    public static List<CountLine> merge(Collection<CountLine> lines) {
        record Place(String subject, Quarter quarter) {}
        return lines.stream()
                .collect(Collectors.groupingBy(line -> new Place(line.subject, line.quarter)))
                .values()
                .stream()
                .map(CountLine::sum)
                .sorted(Comparator.comparing(CountLine::subject).thenComparing(CountLine::quarter))
                .toList();
    }

    public ClickCounts counts() {
        return Json.read(json, ClickCounts.class);
    }

    /** Ends with a line break. */
    public String text() {
        return brandId + '\t' + subject + '\t' + quarter.sinceEpoch() + '\t' + json + '\n';
    }

    private static CountLine sum(List<CountLine> alike) {
        CountLine first = alike.getFirst();
        if (alike.size() == 1) {
            return first;
        }
        ClickCounts sum = ClickCounts.empty();
        alike.forEach(line -> sum.addAll(line.counts()));
        sum.keepTop(ClickCounts.TOP_GROUPS);
        return new CountLine(first.brandId, first.subject, first.quarter, Json.write(sum));
    }
}
