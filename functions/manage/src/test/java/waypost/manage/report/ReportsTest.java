package waypost.manage.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.clicks.count.ClickCounts;
import waypost.clicks.count.CountLine;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.Dimension;
import waypost.clicks.count.FinalDay;
import waypost.clicks.count.FinalRows;
import waypost.clicks.count.LiveCounts;
import waypost.clicks.count.LiveRows;
import waypost.clicks.count.Quarter;
import waypost.clicks.count.SealedDays;
import waypost.clicks.count.Subject;
import waypost.clicks.log.Click;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Grouping;
import waypost.core.storage.Item;
import waypost.core.storage.Pace;
import waypost.core.storage.TableName;
import waypost.kit.MemoryBackend;
import waypost.manage.SharedWiring;

class ReportsTest {
    private static final Subject CAMPAIGN = Subject.campaign("brd_1", "cmp_1");
    private static final LocalDate MARCH_1 = LocalDate.parse("2026-03-01");

    private final MemoryBackend backend = new MemoryBackend();
    private final ReportService reports = new SharedWiring(backend).reports;
    private final List<Click> clicks = new ArrayList<>();
    private long sequence;

    @ParameterizedTest
    @CsvSource({
        "Asia/Kolkata, 2026-03-01T19:00:00Z, 2026-03-02T00:00:00+05:30, 2026-03-02T00:00:00+05:30",
        "Asia/Kolkata, 2026-03-01T18:29:59Z, 2026-03-01T23:00:00+05:30, 2026-03-01T00:00:00+05:30",
        "Asia/Kathmandu, 2026-03-01T18:15:00Z, 2026-03-02T00:00:00+05:45, 2026-03-02T00:00:00+05:45",
        "America/New_York, 2026-11-01T05:30:00Z, 2026-11-01T01:00:00-04:00, 2026-11-01T00:00:00-04:00",
        "America/New_York, 2026-11-01T06:30:00Z, 2026-11-01T01:00:00-05:00, 2026-11-01T00:00:00-04:00",
        "America/Havana, 2026-11-01T05:30:00Z, 2026-11-01T00:00:00-05:00, 2026-11-01T00:00:00-04:00",
        "America/Santiago, 2026-09-06T04:10:00Z, 2026-09-06T01:00:00-03:00, 2026-09-06T01:00:00-03:00"
    })
    void aClickFallsInItsLocalHourAndDay(ZoneId zone, Instant at, String hour, String day) {
        count(click(at, "a", "Pune"));
        Instant from = at.minus(Duration.ofDays(2));
        Instant to = at.plus(Duration.ofDays(2));

        assertThat(busyPoints(new ReportQuery(from, to, Interval.HOUR, zone, Filters.NONE, null, List.of(), 0, false)))
                .containsExactly(entry(hour, 1L));
        assertThat(busyPoints(new ReportQuery(from, to, Interval.DAY, zone, Filters.NONE, null, List.of(), 0, false)))
                .containsExactly(entry(day, 1L));
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2026-03-29, 23",
        "Europe/Berlin, 2026-10-25, 25",
        "Asia/Kathmandu, 2026-03-01, 24",
        "Australia/Lord_Howe, 2026-04-05, 24",
        "Australia/Lord_Howe, 2026-10-04, 24"
    })
    void hoursSumToTheirDayAcrossClockChanges(ZoneId zone, LocalDate day, int hours) {
        Instant from = day.atStartOfDay(zone).toInstant();
        Instant to = day.plusDays(1).atStartOfDay(zone).toInstant();
        count(IntStream.range(-20, 320)
                .mapToObj(i -> click(from.plusSeconds(300L * i), "a", "Pune"))
                .toArray(Click[]::new));

        List<Report.Point> byHour = report(
                        new ReportQuery(from, to, Interval.HOUR, zone, Filters.NONE, null, List.of(), 0, false))
                .series();
        long expected = Duration.between(from, to).toMinutes() / 5;
        assertThat(byHour).hasSize(hours);
        assertThat(byHour.stream().mapToLong(Report.Point::clicks).sum()).isEqualTo(expected);
        assertThat(busyPoints(new ReportQuery(from, to, Interval.DAY, zone, Filters.NONE, null, List.of(), 0, false))
                        .values())
                .containsExactly(expected);
    }

    @Test
    void aRangeIsExactToTheMinuteAndWidensOnlyForGroups() {
        count(
                click("2026-03-01T12:06:59Z", "a"),
                click("2026-03-01T12:07:00Z", "b"),
                click("2026-03-01T12:09:00Z", "c"));

        Report exact = report("2026-03-01T12:07:00Z", "2026-03-01T12:09:00Z", null);
        Report grouped = report("2026-03-01T12:07:00Z", "2026-03-01T12:09:00Z", Dimension.CITY);

        assertThat(List.of(exact.clicks(), exact.uniques())).containsExactly(1L, 1L);
        assertThat(grouped.from()).isEqualTo("2026-03-01T12:00:00Z");
        assertThat(grouped.groups()).containsExactly(new Report.Group("Pune", grouped.clicks()));
    }

    @Test
    void rowsStayBoundedAndGroupsStillAddUp() {
        Instant at = Instant.parse("2026-03-01T12:00:00Z");
        for (int batch = 0; batch < 4; batch++) {
            int first = batch * 5000;
            count(IntStream.range(first, first + 5000)
                    .mapToObj(i -> click(at, "a", i % 10 == 0 ? "Pune" : "ग".repeat(58) + i))
                    .toArray(Click[]::new));
        }
        int groups = ClickCounts.TOP_GROUPS;
        for (String rows : List.of("live", "final")) {
            List<Report.Group> cities = report("2026-03-01T00:00:00Z", "2026-03-02T00:00:00Z", Dimension.CITY)
                    .groups();

            assertThat(cities).as(rows).hasSize(groups + 1).startsWith(new Report.Group("Pune", 2000));
            assertThat(cities.getLast()).isEqualTo(new Report.Group("other", 18_000 - (groups - 1), true));
            assertThat(backend.tables.items(TableName.COUNTS)).allMatch(item -> item.sizeBytes() < 64 * 1024);
            close(MARCH_1, clicks);
        }
    }

    @Test
    void finalRowsReplaceLiveOnesHoweverOftenADayIsClosed() {
        count(
                click("2026-03-01T10:00:00Z", "a"),
                click("2026-03-01T10:00:00Z", "a"),
                click("2026-03-02T10:00:00Z", "b"));
        List<Click> truth =
                List.of(clicks.getFirst(), click("2026-03-01T20:00:00Z", "c"), click("2026-03-01T21:00:00Z", "d"));

        assertThat(close(MARCH_1, truth)).isEqualTo(new FinalRows.Settled(2, 3, true));
        assertThat(close(MARCH_1, truth)).isEqualTo(new FinalRows.Settled(2, 3, true));
        Report both = report("2026-03-01T00:00:00Z", "2026-03-03T00:00:00Z", null);
        assertThat(both.series())
                .containsExactly(
                        new Report.Point("2026-03-01T00:00:00Z", 3, true),
                        new Report.Point("2026-03-02T00:00:00Z", 1, false));
        assertThat(both.isFinal()).isFalse();
        assertThat(report("2026-03-01T18:30:00Z", "2026-03-02T00:00:00Z", Dimension.CITY))
                .matches(Report::isFinal)
                .matches(evening -> evening.groups().equals(List.of(new Report.Group("Pune", 2))));

        close(MARCH_1, List.of());
        assertThat(report("2026-03-01T00:00:00Z", "2026-03-03T00:00:00Z", null).clicks())
                .isEqualTo(1);
    }

    @Test
    void aPersonalLinkThatWasRightCostsNoSecondWrite() {
        count(click("2026-03-01T10:00:00Z", "a"));
        FinalDay figures = new FinalDay(Subject.link("brd_1", "~/a", true), MARCH_1);
        figures.add(clicks.getFirst());
        List<Item> before = backend.tables.items(TableName.COUNTS);

        assertThat(new FinalRows(backend.tables, new LiveCounts(backend.tables, backend.objects))
                        .settle(figures)
                        .written())
                .isFalse();
        assertThat(backend.tables.items(TableName.COUNTS)).isEqualTo(before);
    }

    @Test
    void uniquesAreExactOverAnyFinalRangeAndCarryIntoOpenDays() {
        Random random = new Random(1);
        Instant start = Quarter.firstOf(MARCH_1).start();
        count(Stream.generate(
                        () -> click(start.plusSeconds(random.nextInt(4 * 86_400)), "c" + random.nextInt(900), "Pune"))
                .limit(3000)
                .toArray(Click[]::new));
        MARCH_1.datesUntil(MARCH_1.plusDays(3)).forEach(day -> close(day, clicks));

        for (int trial = 0; trial < 60; trial++) {
            Instant from = start.plusSeconds(900L * random.nextInt(4 * 96));
            Instant to = from.plusSeconds(900L * (1 + random.nextInt(3 * 96)));
            long recipients = clicks.stream()
                    .filter(c -> !c.at().isBefore(from) && c.at().isBefore(to))
                    .map(Click::linkId)
                    .distinct()
                    .count();

            assertThat(report(from.toString(), to.toString(), null).uniques())
                    .as("%s to %s", from, to)
                    .isEqualTo(recipients);
        }
    }

    @Test
    void aSeriesTooLongIsRefusedWithAdvice() {
        ReportQuery years = new ReportQuery(
                Instant.EPOCH,
                CountReader.LATEST.plusSeconds(1),
                Interval.MINUTE,
                ZoneOffset.UTC,
                Filters.NONE,
                null,
                List.of(),
                0,
                false);

        assertThatThrownBy(() -> report(years)).hasMessageContaining("use a longer interval");
    }

    private Report report(String from, String to, Dimension groupBy) {
        return report(new ReportQuery(
                Instant.parse(from),
                Instant.parse(to),
                Interval.DAY,
                ZoneOffset.UTC,
                Filters.NONE,
                groupBy == null ? null : Grouping.of(Grouping.Kind.valueOf(groupBy.name())),
                List.of(),
                0,
                false));
    }

    private Report report(ReportQuery query) {
        return reports.of(CAMPAIGN, query, Asker.BRAND).orElseThrow();
    }

    private Map<String, Long> busyPoints(ReportQuery query) {
        return report(query).series().stream()
                .filter(point -> point.clicks() > 0)
                .collect(Collectors.toMap(Report.Point::start, Report.Point::clicks));
    }

    private void count(Click... batch) {
        new LiveRows(backend.tables)
                .add(
                        CountLine.of(List.of(batch), (_, _) -> true, Set.of()),
                        Instant.ofEpochSecond(sequence),
                        Pace.unlimited());
        clicks.addAll(List.of(batch));
    }

    /** Does for the campaign what the daily close does. */
    private FinalRows.Settled close(LocalDate day, List<Click> truth) {
        FinalDay figures = new FinalDay(CAMPAIGN, day);
        Map<String, Instant> lastClicked = new HashMap<>();
        truth.stream().sorted(Comparator.comparing(Click::at)).forEach(click -> {
            Instant last = lastClicked.put(click.linkId(), click.at());
            if (click.day().equals(day)) {
                figures.add(click);
                if (last == null || !Quarter.of(last).equals(Quarter.of(click.at()))) {
                    figures.addUniques(click.at(), last, 1);
                }
            }
        });
        FinalRows.Settled settled =
                new FinalRows(backend.tables, new LiveCounts(backend.tables, backend.objects)).settle(figures);
        new SealedDays(backend.tables).markClosed(day);
        return settled;
    }

    private Click click(String at, String code) {
        return click(Instant.parse(at), code, "Pune");
    }

    private Click click(Instant at, String code, String city) {
        String number = Long.toString(++sequence);
        return new Click(
                1,
                number,
                at.toEpochMilli(),
                "shard-0",
                number,
                "brd_1",
                "~/" + code,
                "cmp_1",
                "job_1",
                "GET",
                302,
                null,
                1,
                "visitor",
                "network",
                null,
                "agent",
                "mobile",
                "android",
                "chrome",
                "IN",
                city,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }
}
