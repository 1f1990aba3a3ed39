package waypost.system.support.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.Subject;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.core.backend.Backend;
import waypost.core.json.Times;
import waypost.kit.traffic.Client;
import waypost.manage.SharedWiring;
import waypost.manage.report.Asker;
import waypost.manage.report.Interval;
import waypost.manage.report.Report;
import waypost.manage.report.ReportQuery;
import waypost.manage.report.ReportService;

/** What reports must say, worked out by going through a list of everything that was sent. */
public record Model(List<Sent> sent) {
    private static final ZoneId ZONE = ZoneId.of("Asia/Kathmandu");

    public Map<Subject, List<Sent>> bySubject() {
        Map<Subject, List<Sent>> bySubject = new HashMap<>();
        sent.forEach(one -> one.subjects()
                .forEach(subject -> bySubject
                        .computeIfAbsent(subject, _ -> new ArrayList<>())
                        .add(one)));
        return bySubject;
    }

    /**
     * Holds every link's, campaign's and brand's reports to the model: totals, series and groups exactly.
     *
     * @param uniquesError the share by which uniques may be off, or zero once every day is closed
     */
    public void check(Backend backend, double uniquesError) {
        ReportService reports = new SharedWiring(backend).reports;
        bySubject().forEach((subject, taps) -> {
            List<Sent> clicks = taps.stream().filter(Sent::isClick).toList();
            Instant to = taps.stream()
                    .map(one -> one.tap().at())
                    .max(Comparator.naturalOrder())
                    .orElseThrow()
                    .plusSeconds(1);
            // The bulk of the subjects are personal links, for which one report is enough.
            boolean personal = subject.madeByJob();
            Interval interval = personal ? Interval.HOUR : Interval.MINUTE;
            Report report = reports.of(
                            subject,
                            new ReportQuery(
                                    null,
                                    to,
                                    interval,
                                    ZONE,
                                    Filters.NONE,
                                    Grouping.of(Grouping.Kind.CITY),
                                    List.of(),
                                    0,
                                    false),
                            Asker.BRAND)
                    .orElseThrow();

            assertThat(report.clicks()).as("clicks of %s", subject).isEqualTo(clicks.size());
            assertThat(report.bots())
                    .as("bots of %s", subject)
                    .isEqualTo(taps.stream()
                            .filter(one -> one.kind() == Sent.Kind.BOT)
                            .count());
            assertThat(seriesOf(report))
                    .as("series of %s", subject)
                    .isEqualTo(count(
                            clicks,
                            one -> one.tap()
                                    .at()
                                    .atZone(ZONE)
                                    .truncatedTo(personal ? ChronoUnit.HOURS : ChronoUnit.MINUTES)
                                    .toInstant()));
            assertThat(groupsOf(report))
                    .as("cities of %s", subject)
                    .isEqualTo(count(clicks, one -> orElse(one.tap().client().city(), "unknown")));
            long uniques = count(clicks, one -> memberOf(subject, one)).size();
            assertThat(report.uniques()).as("uniques of %s", subject).isCloseTo(uniques, within((long)
                    Math.ceil(uniques * uniquesError)));

            if (!personal) {
                Map.<Dimension, Function<Sent, String>>of(
                                Dimension.DEVICE, Sent::device,
                                Dimension.REFERRER, Sent::referrer,
                                Dimension.VARIANT, one -> orElse(one.tap().variant(), "none"))
                        .forEach((dimension, group) -> assertThat(groupsOf(reports.of(
                                                subject,
                                                new ReportQuery(
                                                        null,
                                                        to,
                                                        Interval.DAY,
                                                        ZONE,
                                                        Filters.NONE,
                                                        Grouping.of(Grouping.Kind.valueOf(dimension.name())),
                                                        List.of(),
                                                        0,
                                                        false),
                                                Asker.BRAND)
                                        .orElseThrow()))
                                .as("%s of %s", dimension, subject)
                                .isEqualTo(count(clicks, group)));
            }
        });
    }

    private static Object memberOf(Subject subject, Sent one) {
        Client client = one.tap().client();
        return subject.kind() == Subject.Kind.CAMPAIGN
                ? one.link().key()
                : List.of(
                        client.address(),
                        client.agent(),
                        LocalDate.ofInstant(
                                one.tap().at(), World.zoneOf(one.link().brandId())));
    }

    private static <K> Map<K, Long> count(List<Sent> clicks, Function<Sent, K> key) {
        return clicks.stream().collect(Collectors.groupingBy(key, Collectors.counting()));
    }

    private static Map<Instant, Long> seriesOf(Report report) {
        return report.series().stream()
                .filter(point -> point.clicks() > 0)
                .collect(Collectors.toMap(point -> Times.parse(point.start()), Report.Point::clicks));
    }

    private static Map<String, Long> groupsOf(Report report) {
        return report.groups().stream().collect(Collectors.toMap(Report.Group::key, Report.Group::clicks));
    }

    private static String orElse(String text, String absent) {
        return text.isEmpty() ? absent : text;
    }
}
