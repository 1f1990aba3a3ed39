package waypost.manage.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

        @JsonPropertyDescription("The time up to which the answer is complete.")
        Instant asOf,

        List<Warning> warnings,

        @JsonPropertyDescription("The groups of each grouping that 'breakdowns' names.")
        Map<String, List<Group>> breakdowns,

        @JsonPropertyDescription("As many as 'topLinks' asks for, most clicks first.")
        List<TopLink> topLinks,

        @JsonPropertyDescription("With compare=previous. Its points line up with the report's by position.") @Nullable
        Period previous) {
    public record Period(Instant from, Instant to, long clicks, long bots, long uniques, List<Point> series) {}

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
            ConfidenceInterval confidenceInterval,

            @JsonPropertyDescription("The name of a campaign, whose key is its id.") @Nullable
            String name,

            @JsonPropertyDescription("Whether it holds the clicks of all further groups, so that no filter selects it.")
            boolean rest) {
        public Group(String key, long clicks) {
            this(key, clicks, false);
        }

        Group(String key, long clicks, boolean rest) {
            this(key, clicks, null, null, null, null, null, rest);
        }

        Group as(String newKey, @Nullable String newName) {
            return new Group(newKey, clicks, recipients, tapped, clickRate, confidenceInterval, newName, rest);
        }

        static Group of(String key, RateCounts.Count count, boolean rest) {
            return new Group(
                    key,
                    count.clicks(),
                    count.recipients(),
                    count.tapped(),
                    Proportions.rate(count.tapped(), count.recipients()),
                    Proportions.interval(count),
                    null,
                    rest);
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

    /** @param rates only a campaign has them */
    static Report of(ClickReport report, @Nullable Long earlierClicks, @Nullable Rates rates) {
        Period period = report.period();
        return new Report(
                period.clicks(),
                period.bots(),
                period.uniques(),
                report.isFinal(),
                earlierClicks,
                period.from(),
                period.to(),
                report.query().interval(),
                report.query().zone(),
                period.series(),
                rates == null || rates.groups() == null ? report.groups() : rates.groups(),
                rates == null ? null : rates.overall().recipients(),
                rates == null ? null : rates.overall().tapped(),
                rates == null ? null : rates.overall().rate(),
                rates == null ? null : rates.test(),
                rates == null ? List.of() : rates.sends(),
                rates == null ? null : rates.allSends(),
                rates == null ? report.asOf() : Collections.min(List.of(report.asOf(), rates.asOf())),
                Stream.concat(report.warnings().stream(), rates == null ? Stream.empty() : rates.warnings().stream())
                        .toList(),
                report.breakdowns(),
                report.topLinks(),
                report.previous());
    }
}
