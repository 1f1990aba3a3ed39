package waypost.manage.report;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.RateCounts.Count;

/** How the variants of a campaign's split compare. */
public record AbComparison(
        @JsonPropertyDescription("Every variant that the campaign has or had.")
        List<Report.Group> variants,

        @JsonPropertyDescription("The variant whose rate beats every other's by more than chance explains.") @Nullable
        String winner,

        @JsonPropertyDescription("Whether there is a winner yet, in sentences for people.")
        String verdict) {
    private static final double SIGNIFICANCE = 0.05;

    /**
     * Any variant may come to lead, so the test is two-sided. The leader is held against each of the others, so they
     * share the chance of a false winner among them, as in Bonferroni's correction.
     */
    static AbComparison of(SequencedMap<String, Count> counts) {
        List<Report.Group> variants = counts.entrySet().stream()
                .map(variant -> Report.Group.of(variant.getKey(), variant.getValue(), false))
                .toList();
        List<Map.Entry<String, Count>> ranked = counts.entrySet().stream()
                .filter(variant -> variant.getValue().recipients() > 0)
                .sorted(Map.Entry.comparingByValue(
                        Comparator.comparingDouble(AbComparison::rate).reversed()))
                .toList();
        if (ranked.size() < 2) {
            return undecided(variants, "Fewer than two variants have recipients.");
        }
        Map.Entry<String, Count> leader = ranked.getFirst();
        List<Map.Entry<String, Count>> others = ranked.subList(1, ranked.size());
        Map.Entry<String, Count> second = others.getFirst();
        if (leader.getValue().tapped() == 0) {
            return undecided(variants, "Nobody has tapped.");
        }
        if (rate(leader.getValue()) == rate(second.getValue())) {
            return undecided(
                    variants,
                    "“%s” and “%s” are level, at %s."
                            .formatted(leader.getKey(), second.getKey(), percent(leader.getValue(), 1)));
        }
        for (Map.Entry<String, Count> other : others) {
            if (2 * Proportions.chanceOfLead(leader.getValue(), other.getValue()) * others.size() >= SIGNIFICANCE) {
                return undecided(
                        variants,
                        "“%s” is ahead, with %s, but a lead of that size could be chance."
                                .formatted(leader.getKey(), against(leader.getValue(), other)));
            }
        }
        return new AbComparison(
                variants,
                leader.getKey(),
                "“%s” wins, with %s. A lead this large is unlikely to be chance."
                        .formatted(leader.getKey(), against(leader.getValue(), second)));
    }

    private static AbComparison undecided(List<Report.Group> variants, String why) {
        return new AbComparison(variants, null, "There is no winner yet. " + why);
    }

    private static String against(Count leader, Map.Entry<String, Count> other) {
        int decimals = percent(leader, 1).equals(percent(other.getValue(), 1)) ? 3 : 1;
        return "a click rate of %s against %s for “%s”"
                .formatted(percent(leader, decimals), percent(other.getValue(), decimals), other.getKey());
    }

    private static String percent(Count count, int decimals) {
        return String.format(Locale.ROOT, decimals == 1 ? "%.1f%%" : "%.3f%%", 100 * rate(count));
    }

    private static double rate(Count count) {
        return (double) count.tapped() / count.recipients();
    }
}
