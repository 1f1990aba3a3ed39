package waypost.clicks.count;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.Click;

/**
 * The figures of one count row, which lies within one UTC day. It is added to in place.
 *
 * @param clicks by minute of the day
 * @param bots by minute of the day
 * @param groups by dimension, then by group. What the groups lack of the total is "other"
 * @param dropped by dimension, the most clicks that {@link #keepTop} can have taken from any one group
 * @param spared by dimension and group, the part of that which the group is known not to have lost
 * @param inRunningTotal by minute of the day, those of a link's clicks that the running total of its cap has too
 */
public record ClickCounts(
        @JsonProperty("clicks") Map<Integer, Long> clicks,
        @JsonProperty("bots") Map<Integer, Long> bots,
        @JsonProperty("groups") Map<String, Map<String, Long>> groups,
        @JsonProperty("uniques") Sketch uniques,
        @JsonProperty("dropped") Map<String, Long> dropped,
        @JsonProperty("spared") Map<String, Map<String, Long>> spared,
        @JsonProperty("inRunningTotal") Map<Integer, Long> inRunningTotal) {
    /** How many groups a row keeps in each dimension. */
    public static final int TOP_GROUPS = 250;

    /** Most clicks first, and otherwise by name, so that equal counts give equal rows. */
    public static final Comparator<Map.Entry<String, Long>> BY_RANK = (one, other) -> {
        int byClicks = other.getValue().compareTo(one.getValue());
        return byClicks != 0 ? byClicks : one.getKey().compareTo(other.getKey());
    };

    private static final int MINUTES_PER_DAY = 24 * 60;

    public static ClickCounts empty() {
        return new ClickCounts(
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new Sketch(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>());
    }

    public long totalClicks() {
        return sum(clicks);
    }

    public long totalInRunningTotal() {
        return sum(inRunningTotal);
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

    /** Says that a cap's running total has these clicks too. */
    void noteInRunningTotal() {
        inRunningTotal.putAll(clicks);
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
        addAll(dropped, other.dropped);
        other.spared.forEach((dimension, shares) -> addAll(sparedIn(dimension), shares));
        addAll(inRunningTotal, other.inRunningTotal);
    }

    /**
     * Bounds a row's size by keeping so many groups in each dimension. This is the mergeable summary of Misra and Gries:
     * however often figures are cut and added up, no group lacks more than one in {@code groupsPerDimension + 1} of all
     * the clicks. Groups are ranked by the most that they may have had, so one that grows slowly still gets in.
     */
    void keepTop(int groupsPerDimension) {
        groups.forEach((dimension, counts) -> {
            if (counts.size() > groupsPerDimension) {
                Map<String, Long> shares = sparedIn(dimension);
                List<Map.Entry<String, Long>> ranked = counts.entrySet().stream()
                        .map(group ->
                                Map.entry(group.getKey(), group.getValue() - shares.getOrDefault(group.getKey(), 0L)))
                        .sorted(BY_RANK)
                        .toList();
                for (Map.Entry<String, Long> small : ranked.subList(groupsPerDimension, ranked.size())) {
                    counts.remove(small.getKey());
                    shares.remove(small.getKey());
                }
                long cut = ranked.get(groupsPerDimension).getValue();
                dropped.merge(dimension, cut, Long::sum);
                counts.keySet().forEach(group -> shares.merge(group, cut, Long::sum));
            }
        });
    }

    /** Whether a group has all its clicks. One that is absent may have had some. */
    public boolean isExact(Dimension dimension, String group) {
        long most = dropped.getOrDefault(dimension.label(), 0L);
        if (most == 0) {
            return sum(groupsOf(dimension)) == totalClicks();
        }
        return spared.getOrDefault(dimension.label(), Map.of()).getOrDefault(group, 0L) == most;
    }

    /** Format 1 cut its rows without saying by how much, so any group may lack all that is missing. */
    void assumeTheWorstOfCuts() {
        long total = totalClicks();
        groups.forEach((dimension, counts) -> dropped.put(dimension, total - sum(counts)));
    }

    boolean hasSameCounts(ClickCounts other) {
        return clicks.equals(other.clicks) && bots.equals(other.bots) && groups.equals(other.groups);
    }

    private Map<String, Long> sparedIn(String dimension) {
        return spared.computeIfAbsent(dimension, _ -> new HashMap<>());
    }

    private Map<String, Long> countsOf(String dimension) {
        return groups.computeIfAbsent(dimension, _ -> new HashMap<>());
    }

    static <K> void addAll(Map<K, Long> sums, Map<K, Long> more) {
        more.forEach((key, count) -> sums.merge(key, count, Long::sum));
    }

    private static long sum(Map<?, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private static int minuteOfDay(Instant at) {
        return Math.floorMod(Math.floorDiv(at.getEpochSecond(), 60), MINUTES_PER_DAY);
    }
}
