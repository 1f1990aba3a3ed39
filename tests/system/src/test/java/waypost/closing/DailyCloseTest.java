package waypost.closing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static waypost.simulation.ClickSimulation.LogFaults.NONE;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.campaign.Campaign;
import waypost.click.ClickLog;
import waypost.count.Subject;
import waypost.housekeeping.close.BotRules;
import waypost.link.Link;
import waypost.report.Interval;
import waypost.report.Question;
import waypost.report.Report;
import waypost.report.Reports;
import waypost.rollup.StandardLogs;
import waypost.simulation.ClickSimulation;
import waypost.simulation.Sent;
import waypost.storage.Bucket;
import waypost.storage.StorageException;
import waypost.traffic.Client;
import waypost.traffic.LoggedTap;
import waypost.traffic.TestLinks;
import waypost.warehouse.DayRecords;
import waypost.warehouse.Reconciliation;

class DailyCloseTest {
    private static final LocalDate DAY = LocalDate.of(2026, 3, 1);
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private static final Instant DUE = Instant.parse("2026-03-03T02:00:00Z");

    private WarehouseHome home;
    private Housekeeper housekeeper;
    private DayRecords days;

    @BeforeEach
    void open(@TempDir Path folder) {
        home = new WarehouseHome(folder);
        housekeeper = new Housekeeper(home, BotRules.CURRENT);
        days = new DayRecords(home.tables);
    }

    @AfterEach
    void close() {
        home.close();
    }

    @Test
    void scannersAreBotsAndCrowdsBehindOneAddressArePeople() {
        ClickSimulation simulation = new ClickSimulation(home, 1, 6000);
        List<Link> links = Bursts.linksOf(simulation.world(), "brd_0", 3000);
        Random random = new Random(1);
        Map<String, List<Sent>> clients = new LinkedHashMap<>();
        clients.put(
                "ten links in two seconds",
                Bursts.steady(links.subList(0, 10), "192.0.2.1", true, NOON, Duration.ofMillis(200), Sent.Kind.BOT));
        clients.put(
                "a mail gateway, for minutes",
                Bursts.steady(links.subList(0, 400), "192.0.2.2", false, NOON, Duration.ofMillis(500), Sent.Kind.BOT));
        clients.put(
                "the gateway's office, later",
                Bursts.steady(
                        links.subList(0, 3),
                        "192.0.2.2",
                        false,
                        NOON.plusSeconds(600),
                        Duration.ofSeconds(1),
                        Sent.Kind.CLICK));
        clients.put(
                "nine links",
                Bursts.steady(links.subList(0, 9), "192.0.2.3", true, NOON, Duration.ofMillis(200), Sent.Kind.CLICK));
        clients.put(
                "one link, impatiently",
                Bursts.steady(
                        Collections.nCopies(30, links.getFirst()),
                        "192.0.2.4",
                        true,
                        NOON,
                        Duration.ofMillis(200),
                        Sent.Kind.CLICK));
        clients.put(
                "a marketer, trying links",
                Bursts.steady(links.subList(0, 12), "192.0.2.5", false, NOON, Duration.ofSeconds(4), Sent.Kind.CLICK));
        clients.put(
                "3,000 phones, half within a minute",
                Bursts.crowd(links, "192.0.2.6", Client.ANDROID_CHROME, NOON, Duration.ofSeconds(90), random));
        clients.put(
                "an office",
                Bursts.crowd(
                        links.subList(0, 500),
                        "192.0.2.7",
                        Bursts.WINDOWS.formatted(131),
                        NOON,
                        Duration.ofMinutes(5),
                        random));
        simulation.send(clients.values().stream().flatMap(List::stream).toList(), NONE);

        home.clock.set(DUE);
        housekeeper.closeDays();

        Set<String> bots = home.sql("SELECT request_id FROM taps WHERE bot = 'burst' AND timing_rules = 1").stream()
                .map(List::getFirst)
                .collect(Collectors.toSet());
        clients.forEach((who, taps) ->
                assertThat(taps).as(who).allMatch(one -> bots.contains(one.tap().requestId()) != one.isClick()));
        assertThat(home.metrics.value("ClickDriftPercent")).isEqualTo(Reconciliation.percent(410, 3554));
        assertThat(home.metrics.value("LostClicksPercent"))
                .as("the standard log never came")
                .isEqualTo(100);
    }

    @Test
    void aDayWaitsForItsLateLinesAndClosesAgainForLaterOnes() {
        ClickSimulation simulation = new ClickSimulation(home, 2, 20);
        simulation.send(200, NOON, Duration.ofHours(1), new ClickSimulation.LogFaults(0.3, 0, 0));

        home.clock.set(DUE.minusSeconds(1));
        housekeeper.run("close-days");
        assertThat(days.get(DAY).closed()).isNull();
        housekeeper.closeDays();
        long first = Truth.report(home, DAY).clicks();

        simulation.deliverStandardLog(NONE);
        assertThat(housekeeper.run("close-days"))
                .as("more files may be on their way")
                .isZero();
        housekeeper.closeDays();

        Truth.check(home, simulation.model());
        assertThat(Truth.report(home, DAY).clicks()).isGreaterThan(first);
        assertThat(home.sql("SELECT sum(clicks_added) FROM meter WHERE revision = 1"))
                .containsExactly(List.of("" + first));
    }

    @Test
    void aRecountUnderFixedRulesCorrectsTheMeterAndTheNextDaysUniques() {
        ClickSimulation simulation = new ClickSimulation(home, 3, 60);
        simulation.send(300, NOON.plus(Duration.ofHours(10)), Duration.ofHours(4), NONE);
        BotRules faulty = new BotRules(
                0,
                (method, agent, asn) -> agent.contains("Firefox")
                        ? Optional.of("agent")
                        : BotRules.CURRENT.judge().reason(method, agent, asn));

        home.clock.set(DUE);
        new Housekeeper(home, faulty).closeDays();
        home.clock.advance(Duration.ofDays(1));
        housekeeper.closeDays();
        assertThatThrownBy(() -> Truth.check(home, simulation.model())).isInstanceOf(AssertionError.class);
        long wronged = Long.parseLong(
                home.sql("SELECT count(*) FROM taps WHERE rules = 0 AND bot = 'agent' AND browser ILIKE 'firefox'")
                        .getFirst()
                        .getFirst());

        housekeeper.recount(DAY);

        Truth.check(home, simulation.model());
        assertThat(Long.parseLong(home.sql("SELECT sum(clicks_added) FROM meter WHERE revision = 2")
                        .getFirst()
                        .getFirst()))
                .isBetween(1L, wronged);
        assertThat(days.get(DAY.plusDays(1)).revision())
                .as("the next day kept its own close")
                .isEqualTo(1);
    }

    @Test
    void aRecountLeavesTheUniquesOfCampaignsThatHadNoTapThatDay() {
        List<List<String>> tappedByDay = List.of(List.of("b"), List.of("a", "c"), List.of("a", "b", "c"));
        for (String name : tappedByDay.getLast()) {
            Campaign campaign = TestLinks.campaign("brd_1", "cmp_" + name, null);
            home.tables.put(campaign.toItem());
            home.tables.put(TestLinks.personal(campaign, name).toItem());
        }
        home.clock.set(NOON);
        for (List<String> codes : tappedByDay) {
            Instant now = home.clock.instant();
            String lines = codes.stream()
                    .map(code -> LoggedTap.of(now, "/" + code, Client.phone(1)).standardLine())
                    .collect(Collectors.joining());
            home.objects().put(Bucket.RAW_LOGS, "standard/day.json", lines.getBytes(UTF_8));
            new StandardLogs(home).take("standard/day.json");
            home.clock.advance(Duration.ofDays(1));
        }
        home.clock.set(DUE.plus(Duration.ofDays(2)));
        housekeeper.closeDays();

        housekeeper.recount(DAY.plusDays(1));

        Question allTime = new Question(null, home.clock.instant(), Interval.DAY, ZoneOffset.UTC, null);
        for (String name : tappedByDay.getLast()) {
            assertThat(new Reports(home.tables).of(Subject.campaign("cmp_" + name), allTime))
                    .as(name)
                    .returns(2L, Report::clicks)
                    .returns(1L, Report::uniques);
        }
    }

    @Test
    void aDayThatKeepsFailingSaysWhyRaisesTheAlarmAndMakesWay() {
        new ClickSimulation(home, 4, 20).send(40, NOON, Duration.ofHours(24), NONE);
        String broken = ClickLog.prefix(DAY, ClickLog.Source.STANDARD) + "broken.json.gz";
        home.objects().put(Bucket.WAREHOUSE, broken, "not gzip".getBytes(UTF_8));
        home.clock.set(DUE.plus(Duration.ofDays(1)));

        assertThatThrownBy(() -> housekeeper.run("close-days")).isInstanceOf(StorageException.class);
        assertThat(days.get(DAY).failure()).contains("broken.json.gz");

        home.clock.advance(Duration.ofHours(6));
        housekeeper.run("close-days");
        assertThat(home.metrics.value("DaysOverdue")).isEqualTo(2);
        assertThat(days.get(DAY.plusDays(1)).closed()).isNotNull();

        home.objects().delete(Bucket.WAREHOUSE, broken);
        housekeeper.closeDays();
        assertThat(days.get(DAY).failure()).isNull();
        assertThat(home.metrics.value("DaysOverdue")).isZero();
    }
}
