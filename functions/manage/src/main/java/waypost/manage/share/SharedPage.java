package waypost.manage.share;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Html;

/**
 * A shared report as a page. It holds the totals as text, and its script adds the charts.
 *
 * @param template the console's {@code shared.html}
 */
record SharedPage(String template) {
    private static final Pattern BLANK = Pattern.compile("\\[\\[(\\w+)]]");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH);

    String of(SharedReport report) {
        String totals = figure("Clicks", number(report.clicks()))
                + figure(
                        report.kind() == ShareSubject.Kind.CAMPAIGN ? "Recipients who tapped" : "Daily uniques",
                        number(report.uniques()))
                + figure("Recipients", number(report.recipients()))
                + figure("Click rate, all time", percent(report.clickRate()));
        String asOf = TIME.format(report.asOf().atZone(report.tz()));
        return filled(
                report.title(),
                "Shared by " + report.brand(),
                report.range(),
                "<section class=\"card\"><dl class=\"figures\">" + totals + "</dl></section>",
                "As of " + asOf + ", " + report.tz() + " time.");
    }

    String stillCounting(Share share, SharedRange range) {
        return filled(share.name(), "", range, "", "The figures are being counted. Reload in a few seconds.");
    }

    /** In one pass, so that a title which looks like a blank stays as it is. */
    private String filled(String title, String byline, SharedRange range, String figuresHtml, String status) {
        Map<String, String> values = Map.of(
                "title", Html.escape(title),
                "byline", Html.escape(byline),
                "ranges", rangeLinks(range),
                "figures", figuresHtml,
                "status", Html.escape(status));
        return BLANK.matcher(template)
                .replaceAll(blank -> Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)))));
    }

    private static String rangeLinks(SharedRange current) {
        return Arrays.stream(SharedRange.values())
                .map(range -> "<a href=\"?range=%s\"%s>%s</a>"
                        .formatted(range.text, range == current ? " aria-current=\"page\"" : "", range.label))
                .collect(joining());
    }

    private static String figure(String name, @Nullable String value) {
        return value == null ? "" : "<div><dt>" + name + "</dt><dd class=\"figure\">" + value + "</dd></div>";
    }

    private static @Nullable String number(@Nullable Long value) {
        return value == null ? null : String.format(Locale.ROOT, "%,d", value);
    }

    private static @Nullable String percent(@Nullable Double share) {
        return share == null ? null : String.format(Locale.ROOT, "%.1f%%", share * 100);
    }
}
