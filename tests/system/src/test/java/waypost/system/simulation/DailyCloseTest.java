package waypost.system.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static waypost.system.support.simulation.ClickSimulation.LogFaults.NONE;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.clicks.count.Subject;
import waypost.clicks.log.ClickLog;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.DayRepository;
import waypost.clicks.warehouse.Filters;
import waypost.clicks.warehouse.Reconciliation;
import waypost.core.campaign.Campaign;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.core.storage.ClickStream;
import waypost.core.storage.Item;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.housekeeping.close.BotRules;
import waypost.kit.ForwardingTables;
import waypost.kit.Interceptor;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;
import waypost.kit.traffic.TestLinks;
import waypost.manage.SharedWiring;
import waypost.manage.report.Asker;
import waypost.manage.report.Interval;
import waypost.manage.report.Report;
import waypost.manage.report.ReportQuery;
import waypost.rollup.RollupWiring;
import waypost.system.support.simulation.Bursts;
import waypost.system.support.simulation.ClickSimulation;
import waypost.system.support.simulation.ExactFigures;
import waypost.system.support.simulation.Housekeeper;
import waypost.system.support.simulation.Model;
import waypost.system.support.simulation.Sent;
import waypost.system.support.simulation.WarehouseBackend;

@Tag("slow")
class DailyCloseTest {
    private static final LocalDate DAY = LocalDate.of(2026, 3, 1);
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private static final Instant DUE = Instant.parse("2026-03-03T02:00:00Z");
    private static final BotRules WRONGING_FIREFOX = new BotRules(
            0,
            (method, agent, asn) -> agent.contains("Firefox")
                    ? Optional.of("agent")
                    : BotRules.CURRENT.classifier().reason(method, agent, asn));

    private WarehouseBackend backend;
    private Housekeeper housekeeper;
    private DayRepository days;

    @BeforeEach
    void open(@TempDir Path folder) {
        backend = new WarehouseBackend(folder);
        housekeeper = new Housekeeper(backend, BotRules.CURRENT);
        days = new DayRepository(backend.tables);
    }

    @AfterEach
    void close() {
        backend.close();
    }

    @Test
    void scannersAreBotsAndCrowdsBehindOneAddressArePeople() {
        ClickSimulation simulation = new ClickSimulation(backend, 1, 6000);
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

        backend.clock.set(DUE);
        housekeeper.closeDays();

        Set<String> bots = backend.sql("SELECT request_id FROM taps WHERE bot = 'burst' AND timing_rules = 1").stream()
                .map(List::getFirst)
                .collect(Collectors.toSet());
        clients.forEach((who, taps) ->
                assertThat(taps).as(who).allMatch(one -> bots.contains(one.tap().requestId()) != one.isClick()));
        assertThat(backend.metrics.value("ClickDriftPercent")).isEqualTo(Reconciliation.percent(410, 3554));
        assertThat(backend.metrics.value("LostClicksPercent"))
                .as("the standard log never came")
                .isEqualTo(100);
    }

    @Test
    void aDayWaitsForItsLateLinesAndClosesAgainForLaterOnes() {
        ClickSimulation simulation = new ClickSimulation(backend, 2, 20);
        simulation.send(200, NOON, Duration.ofHours(1), new ClickSimulation.LogFaults(0.3, 0, 0));

        backend.clock.set(DUE.minusSeconds(1));
        housekeeper.run("close-days");
        assertThat(days.get(DAY).closed()).isNull();
        housekeeper.closeDays();
        long first = ExactFigures.report(backend, DAY).clicks();

        simulation.deliverStandardLog(NONE);
        assertThat(housekeeper.run("close-days"))
                .as("more files may be on their way")
                .isZero();
        housekeeper.closeDays();

        ExactFigures.check(backend, simulation.model());
        assertThat(ExactFigures.report(backend, DAY).clicks()).isGreaterThan(first);
        assertThat(backend.sql("SELECT sum(clicks_added) FROM meter WHERE revision = 1"))
                .containsExactly(List.of("" + first));
    }

    @Test
    void aRecountUnderFixedRulesCorrectsTheMeterAndTheNextDaysUniques() {
        ClickSimulation simulation = new ClickSimulation(backend, 3, 60);
        simulation.send(300, NOON.plus(Duration.ofHours(10)), Duration.ofHours(4), NONE);

        backend.clock.set(DUE);
        new Housekeeper(backend, WRONGING_FIREFOX).closeDays();
        backend.clock.advance(Duration.ofDays(1));
        housekeeper.closeDays();
        assertThatThrownBy(() -> ExactFigures.check(backend, simulation.model()))
                .isInstanceOf(AssertionError.class);
        long wronged = Long.parseLong(
                backend.sql("SELECT count(*) FROM taps WHERE rules = 0 AND bot = 'agent' AND browser ILIKE 'firefox'")
                        .getFirst()
                        .getFirst());

        housekeeper.recount(DAY);

        ExactFigures.check(backend, simulation.model());
        assertThat(Long.parseLong(backend.sql("SELECT sum(clicks_added) FROM meter WHERE revision = 2")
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
            backend.tables.put(campaign.toItem());
            backend.tables.put(TestLinks.personal(campaign, name).toItem());
        }
        backend.clock.set(NOON);
        for (List<String> codes : tappedByDay) {
            Instant now = backend.clock.instant();
            String lines = codes.stream()
                    .map(code -> LoggedTap.of(now, "/" + code, Client.phone(1)).standardLine())
                    .collect(Collectors.joining());
            backend.objects().put(Bucket.RAW_LOGS, "standard/day.json", lines.getBytes(UTF_8));
            RollupWiring.standardLogs(backend).take("standard/day.json");
            backend.clock.advance(Duration.ofDays(1));
        }
        backend.clock.set(DUE.plus(Duration.ofDays(2)));
        housekeeper.closeDays();

        housekeeper.recount(DAY.plusDays(1));

        ReportQuery allTime = new ReportQuery(
                null, backend.clock.instant(), Interval.DAY, ZoneOffset.UTC, Filters.NONE, null, List.of(), 0, false);
        for (String name : tappedByDay.getLast()) {
            assertThat(new SharedWiring(backend)
                            .reports
                            .of(Subject.campaign("brd_1", "cmp_" + name), allTime, Asker.BRAND)
                            .orElseThrow())
                    .as(name)
                    .returns(2L, Report::clicks)
                    .returns(1L, Report::uniques);
        }
    }

    @Test
    void aBrandWhoseLiveCountsLostALoggedBatchIsStillExact() {
        ClickSimulation simulation = new ClickSimulation(backend, 5, 40);
        simulation.send(200, NOON, Duration.ofHours(1), NONE);
        long counted = simulation.model().sent().stream().filter(Sent::isClick).count();
        List<Sent> uncounted = Bursts.steady(
                Bursts.linksOf(simulation.world(), "brd_0", 5),
                "192.0.2.1",
                true,
                NOON,
                Duration.ofMinutes(2),
                Sent.Kind.CLICK);
        Tables losingCounts = new ForwardingTables(backend.tables) {
            @Override
            public boolean write(Write write) {
                return write.key().partition().startsWith("visitor-key") ? super.write(write) : true;
            }
        };
        RollupWiring.rollup(Interceptor.withTables(backend, losingCounts))
                .take(
                        "shard-lost",
                        IntStream.range(0, uncounted.size())
                                .mapToObj(i -> new ClickStream.Entry(
                                        "" + (i + 1),
                                        NOON,
                                        uncounted.get(i).tap().realTimeLine()))
                                .toList());
        RollupWiring.counter(backend).run();

        backend.clock.set(DUE);
        housekeeper.closeDays();

        ExactFigures.check(
                backend,
                new Model(Stream.concat(simulation.model().sent().stream(), uncounted.stream())
                        .toList()));
        assertThat(ExactFigures.report(backend, DAY))
                .returns(counted, Reconciliation::liveClicks)
                .returns(0L, Reconciliation::missingFromRealtime);
    }

    @Test
    void aCampaignKnowsItsRecipientsAfterALongSilenceAndAfterAnOldDayChanges() {
        ClickSimulation simulation = new ClickSimulation(backend, 6, 40);
        simulation.send(60, NOON, Duration.ofHours(1), NONE);
        backend.clock.set(DUE);
        new Housekeeper(backend, WRONGING_FIREFOX).closeDays();
        List<Link> others = Bursts.linksOf(simulation.world(), "brd_1", 2);
        simulation.send(
                Bursts.steady(
                        others, "192.0.2.1", true, NOON.plus(Duration.ofDays(32)), Duration.ZERO, Sent.Kind.CLICK),
                NONE);
        backend.clock.set(DUE.plus(Duration.ofDays(32)));
        housekeeper.closeDays();
        assertThat(campaignsHandedOnBy(DAY.plusDays(32))).containsExactly("cmp_1");

        simulation.send(120, NOON.plus(Duration.ofDays(33)), Duration.ofHours(1), NONE);
        backend.clock.set(DUE.plus(Duration.ofDays(33)));
        housekeeper.closeDays();
        ReportQuery allTime = new ReportQuery(
                null, backend.clock.instant(), Interval.DAY, ZoneOffset.UTC, Filters.NONE, null, List.of(), 0, false);
        Report woken = new SharedWiring(backend)
                .reports
                .of(Subject.campaign("brd_0", "cmp_0"), allTime, Asker.BRAND)
                .orElseThrow();
        assertThat(backend.sql("SELECT count(DISTINCT link_id) FROM clicks WHERE campaign_id = 'cmp_0'"))
                .containsExactly(List.of("" + woken.uniques()));

        housekeeper.recount(DAY);

        assertThat(days.get(DAY.plusDays(33)).revision()).isEqualTo(1);
        ExactFigures.check(backend, simulation.model());
    }

    @Test
    void aFormat1RunThatHadOnlyToFinishKeepsItsFigures() {
        new ClickSimulation(backend, 7, 20).send(100, NOON, Duration.ofHours(1), NONE);
        backend.clock.set(DUE);
        housekeeper.closeDays();
        Reconciliation first = ExactFigures.report(backend, DAY);
        days.change(DAY, DayRecord::asStarted);
        String run = """
                {"id":"run_old","day":"2026-03-01","revision":2,"startedAt":"%1$s","mark":"%2$s","step":"finish",
                 "stepAt":"%1$s","sentAt":"%1$s","files":"%3$s"}""".formatted(
                        backend.clock.instant(),
                        days.get(DAY).closed().logVersion(),
                        backend.sql("SELECT files FROM closed_days").getFirst().getFirst());
        String part = """
                {"number":0,"kind":"brand","day":"2026-03-01","since":"2026-02-28","first":"brd_0","last":"brd_1",
                 "liveClicks":%d}""".formatted(first.liveClicks());
        backend.tables.put(new Item(TableName.CONTROL.key("close"), 1, run, Map.of(), null));
        backend.tables.put(new Item(TableName.SCRATCH.key("close#run_old", "000000000000"), 1, part, Map.of(), null));

        housekeeper.closeDays();

        assertThat(days.get(DAY).closed().revision()).isEqualTo(2);
        assertThat(ExactFigures.report(backend, DAY)).isEqualTo(first);
    }

    @Test
    void aDayThatKeepsFailingSaysWhyRaisesTheAlarmAndMakesWay() {
        new ClickSimulation(backend, 4, 20).send(40, NOON, Duration.ofHours(24), NONE);
        String broken = ClickLog.prefix(DAY, ClickLog.Source.STANDARD) + "broken.json.gz";
        backend.objects().put(Bucket.WAREHOUSE, broken, "not gzip".getBytes(UTF_8));
        backend.clock.set(DUE.plus(Duration.ofDays(1)));

        assertThatThrownBy(() -> housekeeper.run("close-days")).isInstanceOf(StorageException.class);
        assertThat(days.get(DAY).failure()).contains("broken.json.gz");

        backend.clock.advance(Duration.ofHours(6));
        housekeeper.run("close-days");
        assertThat(backend.metrics.value("DaysOverdue")).isEqualTo(2);
        assertThat(days.get(DAY.plusDays(1)).closed()).isNotNull();

        backend.objects().delete(Bucket.WAREHOUSE, broken);
        housekeeper.closeDays();
        assertThat(days.get(DAY).failure()).isNull();
        assertThat(backend.metrics.value("DaysOverdue")).isZero();
    }

    private List<String> campaignsHandedOnBy(LocalDate day) {
        String files = backend.tables
                .get(TableName.CONTROL.key("close-members", day.toString()))
                .orElseThrow()
                .read(JsonNode.class)
                .get("files")
                .asText();
        String sql = "SELECT DISTINCT campaign_id FROM close_members WHERE campaign_id IS NOT NULL AND files = ";
        return backend.sql(sql + "'" + files + "'").stream().map(List::getFirst).toList();
    }
}
