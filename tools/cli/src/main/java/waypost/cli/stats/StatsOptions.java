package waypost.cli.stats;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.OutFile;
import waypost.cli.command.TimeRange;
import waypost.cli.command.When;

/** The options of a report. */
public final class StatsOptions {
    /** Scripts may read the text of a report by one of these, so nothing is added to it. */
    private static final Pattern PLAIN_GROUPINGS =
            Pattern.compile("(?i)city|country|device|os|browser|referrer|variant|segment:.*");

    @Mixin
    private TimeRange range = new TimeRange();

    @Option(
            names = "--interval",
            paramLabel = "minute|hour|day",
            description = "Default: day, or finer if --from is within 3 days of the end.")
    private @Nullable String interval;

    @Option(
            names = {"--group-by", "--by"},
            paramLabel = "WHAT",
            description =
                    "city, country, device, os, browser, referrer, variant, hourOfWeek, channel, rule, tag, folder, domain, campaign, utmSource, utmMedium, utmCampaign or segment:NAME.")
    private @Nullable String groupBy;

    @Option(
            names = "--breakdowns",
            paramLabel = "WHAT",
            split = ",",
            description = "Several groupings at once, such as city,device.")
    private List<String> breakdowns = new ArrayList<>();

    @Option(names = "--compare", description = "Add the period of the same length before --from.")
    private boolean compare;

    @Mixin
    private FilterOptions filters = new FilterOptions();

    @Option(names = "--tz", paramLabel = "ZONE", description = "Such as Asia/Kolkata. Default: the brand's.")
    private @Nullable ZoneId tz;

    @Option(names = "--exact", description = "For a campaign: wait for an exact count of who tapped.")
    private boolean exact;

    @Option(names = "--csv", description = "Print the series, the groups or the breakdowns as CSV.")
    private boolean csv;

    public void report(ApiCommand command, ApiCall stats) {
        report(command, stats, Map.of());
    }

    /** @param brandFilters those that only a brand's report takes */
    void report(ApiCommand command, ApiCall stats, Map<String, List<String>> brandFilters) {
        if (compare && range.from() == null) {
            throw Failure.invalid("--compare needs --from, such as --from 7d.");
        }
        boolean filtered = filter(stats, brandFilters);
        boolean plain = !filtered
                && !compare
                && breakdowns.isEmpty()
                && (groupBy == null || PLAIN_GROUPINGS.matcher(groupBy).matches());
        Optional<Duration> length = narrow(command, stats);
        stats.query("groupBy", groupBy)
                .query("breakdowns", breakdowns.isEmpty() ? null : String.join(",", breakdowns))
                .query("compare", compare ? "previous" : null)
                .query("exact", exact ? true : null)
                .query(
                        "interval",
                        interval == null ? length.map(StatsOptions::intervalFor).orElse(null) : interval);
        print(command, stats, report -> {
            ReportPrinter printer = new ReportPrinter(command.terminal(), report);
            printer.print(groupBy);
            if (!plain) {
                printer.sayAsOf();
            }
        });
    }

    void topLinks(ApiCommand command, ApiCall top, Map<String, List<String>> brandFilters) {
        if (interval != null || groupBy != null || exact) {
            throw Failure.invalid("--top ranks links, so it takes no --interval, --group-by or --exact.");
        } else if (compare || !breakdowns.isEmpty()) {
            throw Failure.invalid("--top ranks links, so it takes no --breakdowns or --compare.");
        }
        var _ = filter(top, brandFilters);
        var _ = narrow(command, top);
        print(command, top, links -> {
            command.output().table(links.path("items"), "shortUrl", "clicks", "title");
            if (links.path("items").isEmpty()) {
                command.terminal().note("No link has been clicked.");
            }
        });
    }

    /** Gives whether there is any filter. */
    private boolean filter(ApiCall call, Map<String, List<String>> brandFilters) {
        Map<String, List<String>> all = new LinkedHashMap<>(filters.given());
        all.putAll(brandFilters);
        List<String> values = all.values().stream().flatMap(List::stream).toList();
        // A script's empty variable must not widen the report to all clicks.
        if (values.stream().anyMatch(String::isBlank)) {
            throw Failure.invalid("A filter's value is empty. For clicks without one, use unknown, direct or none.");
        }
        all.forEach(call::queryEach);
        return !values.isEmpty();
    }

    /** Gives the range's length, if it has a start. */
    private Optional<Duration> narrow(ApiCommand command, ApiCall call) {
        Clock clock = command.session().clock();
        Function<When, Instant> resolve =
                when -> when.past(clock, () -> tz == null ? command.zone() : tz, command.terminal()::warn);
        Optional<Instant> from = Optional.ofNullable(range.from()).map(resolve);
        Optional<Instant> to = Optional.ofNullable(range.to()).map(resolve);
        call.query("from", from.orElse(null)).query("to", to.orElse(null)).query("tz", tz);
        return from.map(start -> Duration.between(start, to.orElseGet(clock::instant)));
    }

    private static String intervalFor(Duration length) {
        if (length.toMinutes() <= Duration.ofHours(3).toMinutes()) {
            return "minute";
        }
        return length.toMinutes() <= Duration.ofDays(3).toMinutes() ? "hour" : "day";
    }

    private void print(ApiCommand command, ApiCall call, Consumer<JsonNode> forPeople) {
        if (csv && command.output().json()) {
            throw Failure.invalid("Choose --csv or --json.");
        } else if (csv) {
            OutFile.named(Path.of("-"), command.output())
                    .write(call.query("format", "csv").bytes());
        } else {
            JsonNode answer = call.send();
            command.output().print(answer, () -> forPeople.accept(answer));
        }
    }
}
