package waypost.manage.share;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import waypost.manage.report.Interval;
import waypost.management.api.SchemaName;

/** All that a share shows. It holds no record of a brand's own reports, so nothing that is added to those appears here. */
record SharedReport(
        String title,
        @JsonPropertyDescription("The brand's name") String brand,
        ShareSubject.Kind kind,
        SharedRange range,

        @JsonPropertyDescription(
                "True for one link of a campaign, which has no uniques, bots, from, series or breakdowns")
        boolean countOnly,

        long clicks,
        @Nullable Long uniques,
        @Nullable Long bots,
        @JsonProperty("final") boolean isFinal,

        @JsonPropertyDescription("A campaign's, over all time") @Nullable
        Long recipients,

        @JsonPropertyDescription("The share of them who tapped, from 0 to 1, over all time") @Nullable
        Double clickRate,

        @Nullable Instant from,
        Instant to,
        Interval interval,
        ZoneId tz,
        List<Point> series,

        @JsonPropertyDescription("By country, city, device, os, browser, referrer and hourOfWeek")
        Map<String, List<Group>> breakdowns,

        Instant asOf) {
    @SchemaName("SharedPoint")
    record Point(
            String start,
            long clicks,
            @JsonProperty("final") boolean isFinal) {}

    @SchemaName("SharedGroup")
    record Group(
            String key,
            long clicks,

            @JsonPropertyDescription("Whether it is the remainder of a long list")
            boolean rest) {}
}
