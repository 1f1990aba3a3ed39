package waypost.cli.stats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import waypost.cli.terminal.Chart;
import waypost.cli.terminal.Terminal;
import waypost.cli.terminal.Text;
import waypost.cli.terminal.Wording;

/** A report, as sentences and charts. */
record ReportPrinter(Terminal terminal, JsonNode report) {
    private static final int MAX_BARS = 31;
    private static final int GROUPS_SHOWN = 15;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm xxx", Locale.ROOT);

    void print(@Nullable String groupBy) {
        terminal.heading(totals(report) + (report.path("final").asBoolean() ? " (final)" : " (provisional)"));
        RateTables rates = new RateTables(terminal);
        rates.overall(report);
        if (report.hasNonNull("earlierClicks")) {
            terminal.say("Before it moved here, it had "
                    + Text.count(report.path("earlierClicks").asLong(), "click") + ".");
        }
        if (report.hasNonNull("previous")) {
            compare(report.path("previous"));
        }
        if (report.path("clicks").asLong() > 0) {
            drawSeries();
        }
        boolean byVariant = "variant".equalsIgnoreCase(groupBy);
        if (report.at("/groups/0").hasNonNull("recipients")) {
            terminal.say("");
            terminal.heading("By " + requireNonNull(groupBy).replaceFirst("(?i)^segment:", ""));
            rates.groups(report.path("groups"), byVariant ? "variant" : "segment");
        } else if (groupBy != null) {
            drawGroups(groupBy, report.path("groups"));
        }
        report.path("breakdowns").properties().forEach(each -> drawGroups(each.getKey(), each.getValue()));
        rates.test(report, !byVariant);
        rates.sends(report);
    }

    void sayAsOf() {
        if (report.hasNonNull("asOf")) {
            terminal.say("");
            terminal.say("As of " + time(report.path("asOf")) + ".");
        }
    }

    private static String totals(JsonNode figures) {
        return "%s, %s unique, %s"
                .formatted(
                        Text.count(figures.path("clicks").asLong(), "click"),
                        Text.number(figures.path("uniques").asLong()),
                        Text.count(figures.path("bots").asLong(), "bot"));
    }

    private void compare(JsonNode previous) {
        terminal.say("The period before, from %s: %s.".formatted(time(previous.path("from")), totals(previous)));
        long before = previous.path("clicks").asLong();
        long change = report.path("clicks").asLong() - before;
        if (before > 0 && change != 0) {
            terminal.say("Clicks are %s by %s."
                    .formatted(change > 0 ? "up" : "down", Wording.percent((double) Math.abs(change) / before)));
        }
    }

    private String time(JsonNode instant) {
        return TIME.format(Instant.parse(instant.asText())
                .atZone(ZoneId.of(report.path("tz").asText())));
    }

    private void drawSeries() {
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

    private void drawGroups(String grouping, JsonNode groups) {
        if (groups.isEmpty()) {
            return;
        }
        terminal.say("");
        terminal.heading("By " + grouping);
        new Chart(terminal)
                .bars(groups.valueStream()
                        .limit(GROUPS_SHOWN)
                        .map(group -> new Chart.Point(
                                group.path(group.hasNonNull("name") ? "name" : "key")
                                        .asText(),
                                group.path("clicks").asLong()))
                        .toList());
        if (groups.size() > GROUPS_SHOWN) {
            terminal.say("And " + Text.number(groups.size() - GROUPS_SHOWN) + " more, which --csv lists.");
        }
    }
}
