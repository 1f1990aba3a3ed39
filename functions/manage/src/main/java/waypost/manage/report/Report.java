package waypost.manage.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link ReportQuery}, as the API gives it. */
public record Report(
        @JsonPropertyDescription("Redirects that links gave to people.")
        long clicks,

        @JsonPropertyDescription("Redirects that links gave to bots.")
        long bots,

        @JsonPropertyDescription("A campaign's recipients who clicked; otherwise daily visitors, summed over the days.")
        long uniques,

        @JsonProperty("final") @JsonPropertyDescription("Whether the daily close has settled the whole range.")
        boolean isFinal,

        @JsonPropertyDescription("The clicks that an imported link had elsewhere. They are in no other figure.")
        @Nullable
        Long earlierClicks,

        @JsonPropertyDescription("The start of the range that was counted, after rounding.")
        Instant from,

        @JsonPropertyDescription("The end of that range, which is not included.")
        Instant to,

        Interval interval,
        ZoneId tz,
        List<Point> series,
        List<Group> groups) {
    public record Point(
            @JsonPropertyDescription("An RFC 3339 time, with the offset of the report's zone.")
            String start,

            long clicks,

            @JsonProperty("final") @JsonPropertyDescription("Whether the daily close has settled this point.")
            boolean isFinal) {}

    public record Group(String key, long clicks) {}

    Report withEarlierClicks(@Nullable Long elsewhere) {
        return new Report(clicks, bots, uniques, isFinal, elsewhere, from, to, interval, tz, series, groups);
    }
}
