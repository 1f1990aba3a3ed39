package waypost.manage.report;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.count.Dimension;
import waypost.clicks.warehouse.RateCounts;
import waypost.clicks.warehouse.RateCounts.Count;
import waypost.core.campaign.Campaign;

/** Words the warehouse's counts of a campaign as the parts of its report. */
record ExactRates(Campaign campaign, RateCounts counts) {
    private static final String NO_VALUE = "unknown";

    ClickRate overall() {
        return new ClickRate(counts.partial() ? null : own().recipients(), own().tapped());
    }

    List<Report.Group> bySegment(String name) {
        return withRest(counts.segments().getOrDefault(RateCounts.segmentKey(name), Map.of()), NO_VALUE);
    }

    /** None if not all recipients were counted, or a value may be among those that were cut. */
    @Nullable
    Long recipientsIn(String segment, List<String> values) {
        List<Report.Group> groups = bySegment(segment);
        List<Report.Group> chosen = groups.stream()
                .filter(group -> !group.rest() && values.contains(group.key()))
                .toList();
        return counts.partial()
                        || (chosen.size() < values.size() && groups.stream().anyMatch(Report.Group::rest))
                ? null
                : chosen.stream()
                        .mapToLong(group -> requireNonNull(group.recipients()))
                        .sum();
    }

    List<Report.Group> byVariant() {
        return withRest(variants(), Dimension.VARIANT.groupOf(null));
    }

    AbComparison test() {
        return AbComparison.of(variants());
    }

    List<Report.Send> sends(List<Campaign> sends) {
        return sends.stream()
                // A reminder that made no links was never sent.
                .filter(send -> send.follows() == null
                        || send.id().equals(campaign.id())
                        || counts.send(send.id()).count().recipients() > 0)
                .map(send -> {
                    RateCounts.Send figures = counts.send(send.id());
                    Count count = figures.count();
                    return new Report.Send(
                            send.id(),
                            send.settings().name(),
                            count.recipients(),
                            count.tapped(),
                            Proportions.rate(count.tapped(), count.recipients()),
                            figures.added());
                })
                .toList();
    }

    Report.@Nullable AllSends allSends() {
        RateCounts.Send all = counts.sends().values().stream().reduce(RateCounts.Send.EMPTY, RateCounts.Send::plus);
        return counts.partial()
                ? null
                : new Report.AllSends(all.newcomers(), all.added(), Proportions.rate(all.added(), all.newcomers()));
    }

    private Count own() {
        return counts.send(campaign.id()).count();
    }

    /** Those of the present split in its order, and then any others that recipients have. */
    private SequencedMap<String, Count> variants() {
        SequencedMap<String, Count> variants = new LinkedHashMap<>();
        campaign.settings().effectiveRouting().split().forEach(variant -> variants.put(variant.name(), Count.ZERO));
        variants.putAll(new TreeMap<>(counts.variants()));
        return variants;
    }

    /** Most clicks first. Whoever is in no group is put in one, so that the groups add up. */
    private List<Report.Group> withRest(Map<String, Count> known, String keyOfRest) {
        Map<String, Count> groups = new HashMap<>(known);
        Count rest = own().minus(known.values().stream().reduce(Count.ZERO, Count::plus));
        if (rest.recipients() > 0) {
            groups.merge(keyOfRest, rest, Count::plus);
        }
        boolean cut = known.size() > ClickCounts.TOP_GROUPS;
        return groups.entrySet().stream()
                .map(group -> Report.Group.of(
                        group.getKey(), group.getValue(), cut && group.getKey().equals(RateCounts.OTHER)))
                .sorted(Comparator.comparingLong(Report.Group::clicks)
                        .reversed()
                        .thenComparing(Report.Group::key))
                .toList();
    }
}
