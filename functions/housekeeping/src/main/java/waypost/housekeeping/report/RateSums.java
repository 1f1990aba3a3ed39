package waypost.housekeeping.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.warehouse.RateCounts;
import waypost.clicks.warehouse.RateCounts.Count;
import waypost.clicks.warehouse.RateCounts.Send;
import waypost.core.campaign.Campaign;

/** Adds up the rows of {@link RateQuery} and the single links, to a result that fits one item. */
final class RateSums {
    static final int MAX_VALUE_LENGTH = 100;

    /**
     * A row of the query.
     *
     * @param label the segment's value or, without a segment, the stored variant
     * @param share for links that store no variant, a draw that picks theirs
     */
    record Line(
            String sendId,
            @Nullable String singleLinkId,
            @Nullable String segment,
            @Nullable String label,
            @Nullable Long share,
            Send figures) {}

    private final Campaign campaign;
    private final Map<String, Optional<String>> singles = new HashMap<>();
    private final Map<String, Send> sends = new HashMap<>();
    private final Map<String, Count> variants = new HashMap<>();
    private final Map<String, Map<String, Count>> segments = new HashMap<>();

    RateSums(Campaign campaign) {
        this.campaign = campaign;
        campaign.settings().segments().forEach(name -> segments.put(RateCounts.segmentKey(name), new HashMap<>()));
    }

    /** Call this before adding any line. */
    void addSingles(String sendId, Map<String, Optional<String>> variantsByLink) {
        singles.putAll(variantsByLink);
        variantsByLink.values().forEach(variant -> count(sendId, variant, new Send(new Count(1, 0, 0), 1, 0)));
    }

    void add(Line line) {
        Send figures = line.figures();
        if (line.segment() != null) {
            Map<String, Count> values = segments.get(RateCounts.segmentKey(line.segment()));
            if (values != null && line.label() != null) {
                values.merge(shortened(line.label()), figures.count(), Count::plus);
            }
        } else if (line.singleLinkId() != null && singles.containsKey(line.singleLinkId())) {
            // It is among the recipients already.
            Count taps = new Count(0, figures.count().tapped(), figures.count().clicks());
            count(
                    line.sendId(),
                    singles.getOrDefault(line.singleLinkId(), Optional.empty()),
                    new Send(taps, 0, figures.added()));
        } else {
            count(line.sendId(), Optional.ofNullable(line.label()).or(() -> drawn(line.share())), figures);
        }
    }

    RateCounts result(boolean partial) {
        segments.values().forEach(RateSums::keepLargest);
        return new RateCounts(sends, variants, segments, partial);
    }

    private Optional<String> drawn(@Nullable Long share) {
        return share == null || campaign.firstSplit() == null
                ? Optional.empty()
                : campaign.firstSplit().pick(share);
    }

    private void count(String sendId, Optional<String> variant, Send figures) {
        sends.merge(sendId, figures, Send::plus);
        if (sendId.equals(campaign.id())) {
            variant.ifPresent(name -> variants.merge(name, figures.count(), Count::plus));
        }
    }

    /** Each file may bring values of its own. */
    private static void keepLargest(Map<String, Count> values) {
        List<Map.Entry<String, Count>> small = Map.copyOf(values).entrySet().stream()
                .sorted(Map.Entry.<String, Count>comparingByValue(
                                Comparator.comparingLong(Count::recipients).reversed())
                        .thenComparing(Map.Entry.comparingByKey()))
                .skip(ClickCounts.TOP_GROUPS)
                .toList();
        small.forEach(value -> values.remove(value.getKey()));
        small.forEach(value -> values.merge(RateCounts.OTHER, value.getValue(), Count::plus));
    }

    private static String shortened(String value) {
        return value.codePointCount(0, value.length()) <= MAX_VALUE_LENGTH
                ? value
                : value.substring(0, value.offsetByCodePoints(0, MAX_VALUE_LENGTH));
    }
}
