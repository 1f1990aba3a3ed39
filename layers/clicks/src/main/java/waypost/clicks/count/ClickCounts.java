package waypost.clicks.count;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;

/**
 * The figures of one count row, which lies within one UTC day. It is added to in place.
 *
 * @param clicks by minute of the day
 * @param bots by minute of the day
 * @param groups by dimension, then by group. What the groups lack of the total is "other"
 */
public record ClickCounts(
        @JsonProperty("clicks") Map<Integer, Long> clicks,
        @JsonProperty("bots") Map<Integer, Long> bots,
        @JsonProperty("groups") Map<String, Map<String, Long>> groups,
        @JsonProperty("uniques") Sketch uniques) {
    /** Most clicks first, and otherwise by name, so that equal counts give equal rows. */
    public static final Comparator<Map.Entry<String, Long>> BY_RANK =
            Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey());

    private static final int MINUTES_PER_DAY = 24 * 60;

    public static ClickCounts empty() {
        return new ClickCounts(new HashMap<>(), new HashMap<>(), new HashMap<>(), new Sketch());
    }

    public long totalClicks() {
        return clicks.values().stream().mapToLong(Long::longValue).sum();
    }

    public Map<String, Long> groupsOf(Dimension dimension) {
        return groups.getOrDefault(dimension.label(), Map.of());
    }

    void add(Subject subject, List<Click> lines) {
        List<Click> ofPeople = new ArrayList<>(lines.size());
        for (Click line : lines) {
            if (line.isBot()) {
                addBots(line.at(), 1);
            } else {
                addClicks(line.at(), 1);
                uniques.add(subject.uniqueOf(line));
                ofPeople.add(line);
            }
        }
        if (ofPeople.isEmpty()) {
            return;
        }
        for (Dimension dimension : subject.dimensions()) {
            Map<String, Long> counts = countsOf(dimension.label());
            for (Click click : ofPeople) {
                counts.merge(dimension.groupOf(dimension.valueIn(click)), 1L, Long::sum);
            }
        }
    }

    void addClicks(Instant at, long count) {
        clicks.merge(minuteOfDay(at), count, Long::sum);
    }

    void addBots(Instant at, long count) {
        bots.merge(minuteOfDay(at), count, Long::sum);
    }

    void addGroup(Dimension dimension, @Nullable String value, long count) {
        countsOf(dimension.label()).merge(dimension.groupOf(value), count, Long::sum);
    }

    void addAll(ClickCounts other) {
        addAll(clicks, other.clicks);
        addAll(bots, other.bots);
        other.groups.forEach((dimension, counts) -> addAll(countsOf(dimension), counts));
        uniques.addAll(other.uniques);
    }

    /** Drops all but the largest groups of each dimension, which bounds a row's size. */
    void keepTop(int groupsPerDimension) {
        groups.replaceAll(
                (_, counts) -> counts.size() <= groupsPerDimension ? counts : top(counts, groupsPerDimension));
    }

    /** A batch can name thousands of links, most of which one comparison rules out. */
    private static Map<String, Long> top(Map<String, Long> counts, int size) {
        Queue<Map.Entry<String, Long>> smallestFirst = new PriorityQueue<>(size, BY_RANK.reversed());
        for (Map.Entry<String, Long> group : counts.entrySet()) {
            if (smallestFirst.size() < size) {
                smallestFirst.add(group);
            } else if (BY_RANK.compare(group, smallestFirst.element()) < 0) {
                smallestFirst.remove();
                smallestFirst.add(group);
            }
        }
        return smallestFirst.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    boolean hasSameCounts(ClickCounts other) {
        return clicks.equals(other.clicks) && bots.equals(other.bots) && groups.equals(other.groups);
    }

    private Map<String, Long> countsOf(String dimension) {
        return groups.computeIfAbsent(dimension, _ -> new HashMap<>());
    }

    static <K> void addAll(Map<K, Long> sums, Map<K, Long> more) {
        more.forEach((key, count) -> sums.merge(key, count, Long::sum));
    }

    private static int minuteOfDay(Instant at) {
        return Math.floorMod(Math.floorDiv(at.getEpochSecond(), 60), MINUTES_PER_DAY);
    }
}
