package waypost.cli.stats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import waypost.cli.client.ApiCall;
import waypost.cli.client.Failure;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.OutFile;
import waypost.cli.command.TimeRange;
import waypost.cli.command.When;
import waypost.cli.terminal.Chart;
import waypost.cli.terminal.Terminal;
import waypost.cli.terminal.Text;

/** The options of a report, and its charts. */
public final class StatsOptions {
    private static final int MAX_BARS = 31;
    private static final int GROUPS_SHOWN = 15;

    @Mixin
    private TimeRange range = new TimeRange();

    @Option(
            names = "--interval",
            paramLabel = "minute|hour|day",
            description = "Default: day, or finer if --from is within 3 days of the end.")
    private @Nullable String interval;

    @Option(
            names = "--group-by",
            paramLabel = "WHAT",
            description = "city, country, device, os, browser, referrer or variant; for a campaign, also segment:NAME.")
    private @Nullable String groupBy;

    @Option(names = "--tz", paramLabel = "ZONE", description = "Such as Asia/Kolkata. Default: the brand's.")
    private @Nullable ZoneId tz;

    @Option(names = "--exact", description = "For a campaign: wait for an exact count of who tapped.")
    private boolean exact;

    @Option(names = "--csv", description = "Print the series, or the groups, as CSV.")
    private boolean csv;

    public void report(ApiCommand command, ApiCall stats) {
        Optional<Duration> length = narrow(command, stats);
        stats.query("groupBy", groupBy)
                .query("exact", exact ? true : null)
                .query(
                        "interval",
                        interval == null ? length.map(StatsOptions::intervalFor).orElse(null) : interval);
        print(command, stats, report -> draw(command.terminal(), report));
    }

    void topLinks(ApiCommand command, ApiCall top) {
        if (interval != null || groupBy != null || exact) {
            throw Failure.invalid("--top ranks links, so it takes no --interval, --group-by or --exact.");
        }
        var _ = narrow(command, top);
        print(command, top, links -> {
            command.output().table(links.path("items"), "shortUrl", "clicks", "title");
            if (links.path("items").isEmpty()) {
                command.terminal().note("No link has been clicked.");
            }
        });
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

    private void draw(Terminal terminal, JsonNode report) {
        terminal.heading("%s, %s unique, %s (%s)"
                .formatted(
                        Text.count(report.path("clicks").asLong(), "click"),
                        Text.number(report.path("uniques").asLong()),
                        Text.count(report.path("bots").asLong(), "bot"),
                        report.path("final").asBoolean() ? "final" : "provisional"));
        RateTables rates = new RateTables(terminal);
        rates.overall(report);
        if (report.hasNonNull("earlierClicks")) {
            terminal.say("Before it moved here, it had "
                    + Text.count(report.path("earlierClicks").asLong(), "click") + ".");
        }
        if (report.path("clicks").asLong() > 0) {
            drawSeries(terminal, report);
        }
        boolean byVariant = "variant".equalsIgnoreCase(groupBy);
        if (report.at("/groups/0").hasNonNull("recipients")) {
            terminal.say("");
            terminal.heading("By " + requireNonNull(groupBy).replaceFirst("(?i)^segment:", ""));
            rates.groups(report.path("groups"), byVariant ? "variant" : "segment");
        } else if (!report.path("groups").isEmpty()) {
            drawGroups(terminal, report.path("groups"));
        }
        rates.test(report, !byVariant);
        rates.sends(report);
    }

    private static void drawSeries(Terminal terminal, JsonNode report) {
        String unit = report.path("interval").asText();
        int shown = (unit.equals("day") ? "2027-01-31" : "2027-01-31T19:00").length();
        List<Chart.Point> points = report.path("series")
                .valueStream()
                .map(point -> new Chart.Point(
                        point.path("start").asText().substring(0, shown).replace('T', ' '),
                        point.path("clicks").asLong()))
                .toList();
        terminal.say("");
        terminal.heading("By " + unit + ", in " + report.path("tz").asText());
        if (points.size() <= MAX_BARS) {
            new Chart(terminal).bars(points);
        } else {
            new Chart(terminal).columns(points, unit);
        }
    }

    private void drawGroups(Terminal terminal, JsonNode groups) {
        terminal.say("");
        terminal.heading("By " + groupBy);
        new Chart(terminal)
                .bars(groups.valueStream()
                        .limit(GROUPS_SHOWN)
                        .map(group -> new Chart.Point(
                                group.path("key").asText(), group.path("clicks").asLong()))
                        .toList());
        if (groups.size() > GROUPS_SHOWN) {
            terminal.say("And " + Text.number(groups.size() - GROUPS_SHOWN) + " more, which --csv lists.");
        }
    }
}
