package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;

/**
 * The warehouse's answer to a {@link ClickQuestion}.
 *
 * @param gapMinutes for each minute or hour that has clicks, how long after the one before it starts. The first counts from
 *     the epoch. Gaps compress to almost nothing, which lets years of hours fit one item
 * @param clicksThen the clicks of each
 * @param groups by {@link Grouping#label}: the largest groups' clicks
 * @param unknownSegments those that the question names, and no campaign in it has
 * @param partial whether there were too many files to read every link's tags or segments
 * @param editsUpTo if the snapshot of links could not be brought up to date, the time after which it may lack edits
 */
public record ClickAnswer(
        @JsonProperty("bots") long bots,
        @JsonProperty("uniques") long uniques,
        @JsonProperty("gapMinutes") List<Long> gapMinutes,
        @JsonProperty("clicksThen") List<Long> clicksThen,
        @JsonProperty("groups") Map<String, Map<String, Long>> groups,
        @JsonProperty("unknownSegments") List<String> unknownSegments,
        @JsonProperty("partial") boolean partial,
        @JsonProperty("editsUpTo") @Nullable Instant editsUpTo)
        implements Stored {
    public static final ClickAnswer EMPTY =
            new ClickAnswer(0, 0, List.of(), List.of(), Map.of(), List.of(), false, null);
}
