package waypost.manage.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.clicks.warehouse.RateCounts;
import waypost.management.api.Warning;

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
        List<Group> groups,

        @JsonPropertyDescription("A campaign's links, whenever they were made. Null if there are too many to count.")
        @Nullable
        Long recipients,

        @JsonPropertyDescription("Those of them that had a click in the range.") @Nullable
        Long tapped,

        @JsonPropertyDescription("tapped over recipients, from 0 to 1. Null without recipients.") @Nullable
        Double clickRate,

        @JsonPropertyDescription("How the variants compare, if the campaign has or had a split.") @Nullable
        AbComparison test,

        @JsonPropertyDescription("The first send and its reminders, in order, if there is a reminder.")
        List<Send> sends,

        @JsonPropertyDescription("Those sends together, with each person counted once.") @Nullable
        AllSends allSends,

        @JsonPropertyDescription("When a campaign's rates were counted. They can lack the taps of the minute before.")
        @Nullable
        Instant asOf,

        List<Warning> warnings) {
    public record Point(
            @JsonPropertyDescription("An RFC 3339 time, with the offset of the report's zone.")
            String start,

            long clicks,

            @JsonProperty("final") @JsonPropertyDescription("Whether the daily close has settled this point.")
            boolean isFinal) {}

    /** Only a campaign's variants and segments have recipients. */
    public record Group(
            String key,
            long clicks,
            @Nullable Long recipients,
            @Nullable Long tapped,
            @Nullable Double clickRate,

            @JsonPropertyDescription("Wilson's 95% interval of the click rate.") @Nullable
            ConfidenceInterval confidenceInterval) {
        public Group(String key, long clicks) {
            this(key, clicks, null, null, null, null);
        }

        static Group of(String key, RateCounts.Count count) {
            return new Group(
                    key,
                    count.clicks(),
                    count.recipients(),
                    count.tapped(),
                    Proportions.rate(count.tapped(), count.recipients()),
                    Proportions.interval(count));
        }
    }

    public record ConfidenceInterval(double low, double high) {}

    public record Send(
            String campaignId,
            String name,
            long recipients,
            long tapped,
            @Nullable Double clickRate,

            @JsonPropertyDescription("The people who tapped in this send and in no earlier one.")
            long added) {}

    public record AllSends(
            long recipients, long tapped, @Nullable Double clickRate) {}

    /** A report of clicks alone. */
    Report(
            long clicks,
            long bots,
            long uniques,
            boolean isFinal,
            @Nullable Long earlierClicks,
            Instant from,
            Instant to,
            Interval interval,
            ZoneId tz,
            List<Point> series,
            List<Group> groups) {
        this(
                clicks,
                bots,
                uniques,
                isFinal,
                earlierClicks,
                from,
                to,
                interval,
                tz,
                series,
                groups,
                null,
                null,
                null,
                null,
                List.of(),
                null,
                null,
                List.of());
    }

    Report with(Rates rates) {
        return new Report(
                clicks,
                bots,
                uniques,
                isFinal,
                earlierClicks,
                from,
                to,
                interval,
                tz,
                series,
                rates.groups() == null ? groups : rates.groups(),
                rates.overall().recipients(),
                rates.overall().tapped(),
                rates.overall().rate(),
                rates.test(),
                rates.sends(),
                rates.allSends(),
                rates.asOf(),
                rates.warnings());
    }

    Report withEarlierClicks(@Nullable Long elsewhere) {
        return new Report(clicks, bots, uniques, isFinal, elsewhere, from, to, interval, tz, series, groups);
    }
}
