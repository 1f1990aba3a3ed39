package waypost.manage.report;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.management.text.CsvOutput;

/** A report as one table. */
final class ReportCsv {
    private ReportCsv() {}

    static byte[] of(Report report, ReportQuery query) {
        if (query.groupBy() != null) {
            return table(
                    List.of(query.groupBy().label(), "clicks"),
                    report.groups().stream().map(group -> List.of(group.key(), group.clicks())));
        } else if (!query.breakdowns().isEmpty()) {
            return table(
                    List.of("breakdown", "key", "clicks"),
                    report.breakdowns().entrySet().stream()
                            .flatMap(cut -> cut.getValue().stream()
                                    .map(group -> List.of(cut.getKey(), group.key(), group.clicks()))));
        } else if (report.previous() != null) {
            return compared(report.series(), report.previous().series());
        }
        return table(
                List.of("start", "clicks"),
                report.series().stream().map(point -> List.of(point.start(), point.clicks())));
    }

    /** For a campaign's variants or a segment. */
    static byte[] withRates(Report report, String heading) {
        return table(
                List.of(heading, "clicks", "recipients", "tapped", "click_rate"),
                report.groups().stream().map(ReportCsv::withRate));
    }

    static byte[] of(TopLinks top) {
        return table(
                List.of("short_url", "title", "clicks"),
                top.items().stream()
                        .map(link -> List.of(link.shortUrl(), requireNonNullElse(link.title(), ""), link.clicks())));
    }

    /** The earlier period ends at the point that the report has reached. */
    private static byte[] compared(List<Report.Point> points, List<Report.Point> earlier) {
        return table(
                List.of("start", "clicks", "previous_start", "previous_clicks"),
                IntStream.range(0, points.size())
                        .mapToObj(i -> List.of(
                                points.get(i).start(),
                                points.get(i).clicks(),
                                i < earlier.size() ? earlier.get(i).start() : "",
                                i < earlier.size() ? earlier.get(i).clicks() : "")));
    }

    private static List<?> withRate(Report.Group group) {
        Double rate = group.clickRate();
        return List.of(
                group.key(),
                group.clicks(),
                Objects.toString(group.recipients(), ""),
                Objects.toString(group.tapped(), ""),
                rate == null
                        ? ""
                        : BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString());
    }

    private static byte[] table(List<String> header, Stream<List<?>> rows) {
        return CsvOutput.bytes(Stream.concat(Stream.of(header), rows).toList());
    }
}
