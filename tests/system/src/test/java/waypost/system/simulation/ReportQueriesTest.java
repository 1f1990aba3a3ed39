package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.ClickStream;
import waypost.core.storage.QueueName;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.SnapshotWiring;
import waypost.housekeeping.snapshot.SnapshotRun;
import waypost.housekeeping.snapshot.Snapshots;
import waypost.kit.Interceptor;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;
import waypost.manage.report.ReportService;
import waypost.management.job.RepositoryWiring;
import waypost.rollup.RollupWiring;
import waypost.system.support.simulation.SimulatedPlatform;
import waypost.system.support.simulation.WarehouseBackend;

/** What reports cost the warehouse on AWS, and what they answer while it is slow or failing. No task runs unasked here. */
class ReportQueriesTest {
    private static final Duration REST = Duration.ofSeconds(61);
    private static final String WAIT = "still being counted";

    private WarehouseBackend backend;
    private SimulatedPlatform platform;
    private SimulatedPlatform.User brand;
    private String campaign;
    private List<String> codes;
    private boolean failing;
    private int queries;
    private String lastQuery;
    private int taps;

    @BeforeEach
    void makeLinks(@TempDir Path folder) throws Exception {
        backend = new WarehouseBackend(folder) {
            @Override
            public Warehouse warehouse() {
                return Interceptor.wrap(Warehouse.class, super.warehouse(), (_, arguments, call) -> {
                    lastQuery = (String) arguments[0];
                    queries++;
                    if (failing) {
                        throw new StorageException("the query failed");
                    }
                    return call.get();
                });
            }
        };
        platform = new SimulatedPlatform(backend);
        brand = platform.newBrand();
        Map<String, ?> request = Map.of("name", "Sale", "destination", "https://shop.example/?c={id}");
        campaign = "/v1/campaigns/"
                + brand.send("POST", "/v1/campaigns", request).path("id").asText();
        codes = SimulatedPlatform.codesIn(platform.upload(brand, campaign, "id\n1\n2\n3\n4\n"));
        platform.runQueued();
        tap();
    }

    @AfterEach
    void close() {
        backend.close();
    }

    @Test
    void aPlainCampaignCostsNoQuery() {
        for (String path : List.of(campaign + "/stats", campaign + "/stats?groupBy=variant", campaign)) {
            assertThat(brand.send("GET", path).path("clickRate").asDouble()).isEqualTo(0.25);
        }
        platform.runQueued();

        assertThat(queries).isZero();
    }

    @Test
    void manyRequestsShareOneQueryAndAQuietCampaignNeedsNoOther() {
        assertThat(List.of(refusal(), refusal(), refusal())).allMatch(detail -> detail.contains(WAIT));
        platform.runQueued();
        backend.clock.advance(Duration.ofDays(1));

        JsonNode report = stats("exact=true");
        platform.runQueued();

        assertThat(report.path("asOf").asText()).isEqualTo(completeNow());
        assertThat(report.path("warnings")).isEmpty();
        assertThat(queries).isEqualTo(1);
    }

    @Test
    void aBusyCampaignGetsARecentAnswerAndOneQueryAMinute() {
        String asked = completeNow();
        refusal();
        platform.runQueued();
        tap();

        JsonNode behind = stats("exact=true");
        platform.runQueued();
        assertThat(List.of(behind.path("tapped").asInt(), behind.path("clicks").asInt(), queries))
                .containsExactly(1, 2, 1);
        assertThat(behind.path("asOf").asText()).isEqualTo(asked);
        assertThat(behind.findValuesAsText("code")).containsExactly("rates_behind");
        assertThat(brand.send("GET", campaign).path("tapped").asInt()).isEqualTo(2);

        backend.clock.advance(REST);
        stats("exact=true");
        platform.runQueued();
        assertThat(stats("exact=true").path("tapped").asInt()).isEqualTo(2);
    }

    @Test
    void aReleasedRequestIsNeverToldToWait() {
        addSplit();
        JsonNode first = stats("");
        assertThat(first.findValuesAsText("code")).containsExactly("rates_pending");
        assertThat(first.path("clickRate").asDouble()).isEqualTo(0.25);
        platform.runQueued();
        tap();
        backend.clock.advance(Duration.ofHours(3));

        JsonNode old = stats("");

        assertThat(old.at("/warnings/0/detail").asText()).contains("about 3 hours ago");
        assertThat(old.at("/test/variants")).hasSize(2);
        assertThat(brand.text(campaign + "/stats?groupBy=variant&format=csv")).matches("variant,.*\n(\\w+,\\d,,,\n)+");
        assertThat(refusal()).contains(WAIT);
    }

    @Test
    void chartsAndOtherGroupsOfATestCostNoQuery() {
        addSplit();
        List.of("exact=false", "groupBy=city").forEach(this::stats);
        platform.runQueued();

        assertThat(queries).isZero();
    }

    @Test
    void aFailedQueryIsSaidAndIsTriedAgainAfterAMinute() {
        addSplit();
        failing = true;
        refusal();
        platform.runQueued();
        failing = false;

        assertThat(refusal()).contains("could not be counted");
        assertThat(stats("").findValuesAsText("code")).containsExactly("rates_failed");
        assertThat(backend.metrics.value("ReportQueriesFailed")).isEqualTo(1);
        backend.clock.advance(REST);
        assertThat(refusal()).contains(WAIT);
        platform.runQueued();
        assertThat(stats("exact=true").path("tapped").asInt()).isEqualTo(1);
    }

    @Test
    void aLostTaskIsSentAgainWhenItsLeaseEnds() {
        refusal();
        backend.queues
                .receive(QueueName.REPORTS, 10, Duration.ofMinutes(15))
                .forEach(message -> backend.queues.acknowledge(QueueName.REPORTS, message));
        backend.clock.advance(Duration.ofMinutes(5));

        refusal();
        platform.runQueued();

        assertThat(stats("exact=true").path("tapped").asInt()).isEqualTo(1);
    }

    @Test
    void aBrandStartsAtMostTwentyQueriesAMinuteWhateverItsRanges() {
        backend.clock.advance(Duration.ofHours(1));
        for (int minutes = 1; minutes <= 30; minutes++) {
            String to = backend.clock.instant().minusSeconds(60L * minutes).toString();
            brand.attempt("GET", campaign + "/stats?exact=true&to=" + to, Map.of());
        }

        assertThat(backend.queues.pending(QueueName.REPORTS))
                .filteredOn(task -> task.contains("count-rates"))
                .hasSize(20);
    }

    @Test
    void anUnfilteredPageAndARangeWithoutTapsCostNoQuery() {
        JsonNode page =
                brand.send("GET", "/v1/stats?from=2026-03-01&breakdowns=city,hourOfWeek&topLinks=5&compare=previous");
        JsonNode empty = brand.send("GET", "/v1/stats?to=2026-03-01&tag=sale");

        assertThat(List.of(
                        page.at("/topLinks/0/clicks").asInt(),
                        empty.path("clicks").asInt(-1)))
                .containsExactly(1, 0);
        assertThat(backend.queues.pending(QueueName.REPORTS)).isEmpty();
    }

    @Test
    void equalQuestionsShareOneQueryUntilATapArrives() {
        assertThat(detailOf("/v1/stats?city=Pune&city=Goa&breakdowns=os,channel"))
                .contains(WAIT);
        platform.runQueued();
        backend.clock.advance(Duration.ofHours(5));
        String again = "/v1/stats?breakdowns=channel,os&city=Goa&city=Pune&interval=hour&from=2026-02-20";
        assertThat(brand.send("GET", again).path("asOf").asText()).isEqualTo(completeNow());
        assertThat(queries).isEqualTo(1);

        tap();
        assertThat(detailOf(again)).contains(WAIT);
        String asked = completeNow();
        platform.runQueued();
        tap();
        JsonNode behind = brand.send("GET", again);

        assertThat(List.of(
                        behind.path("clicks").asInt(),
                        behind.at("/breakdowns/os/0/clicks").asInt(),
                        queries))
                .containsOnly(2);
        assertThat(behind.path("asOf").asText()).isEqualTo(asked);
        assertThat(behind.findValuesAsText("code")).containsExactly("report_behind");
    }

    @Test
    void aComparisonGivesTheWarningsOfTheEarlierPeriodToo() {
        backend.clock.advance(Duration.ofMinutes(90));
        String lastHour = "/v1/stats?segment=tier:gold&interval=minute&compare=previous&from="
                + backend.clock.instant().minus(Duration.ofHours(1));
        detailOf(lastHour);
        platform.runQueued();

        assertThat(brand.send("GET", lastHour).findValuesAsText("code")).containsExactly("no_such_segment");
    }

    @Test
    void aFilteredReportSaysWhenItsQueryFails() {
        failing = true;
        detailOf("/v1/stats?city=Pune");
        platform.runQueued();

        assertThat(brand.attempt("GET", "/v1/stats?city=Pune", Map.of())
                        .path("status")
                        .asInt())
                .isEqualTo(503);
    }

    @Test
    void aTagsReportWaitsForAFirstSnapshotAndThenGoesOnWhileARunHoldsTheBrand() {
        String byTag = "/v1/stats?tag=none";
        Snapshots snapshots = new SnapshotWiring(new RepositoryWiring(backend)).snapshots(Snapshots.LINKS_PER_FILE);
        startAndAbandonARun(snapshots);
        detailOf(byTag);
        platform.runQueued();
        assertThat(detailOf(byTag)).contains(WAIT);
        assertThat(queries).isZero();

        backend.clock.advance(Duration.ofHours(1));
        Instant copied = snapshots.catchUp(brand.id).orElseThrow();
        backend.clock.advance(Duration.ofMinutes(5));
        startAndAbandonARun(snapshots);
        brand.send("PATCH", "/v1/links/" + codes.getFirst(), Map.of("tags", List.of("sale")));
        for (int clicks = 2; clicks <= 3; clicks++) {
            tap();
            backend.clock.advance(Duration.ofMinutes(2));
            detailOf(byTag);
            platform.runQueued();
            JsonNode behind = brand.send("GET", byTag);
            assertThat(behind.path("clicks").asInt()).isEqualTo(clicks);
            assertThat(behind.findValuesAsText("code")).containsExactly("report_behind");
            assertThat(Instant.parse(behind.path("asOf").asText())).isBefore(copied);
        }

        backend.clock.advance(Duration.ofHours(1));
        detailOf(byTag);
        platform.runQueued();
        assertThat(brand.send("GET", byTag).path("clicks").asInt()).isEqualTo(2);
    }

    @Test
    void usersTextIsInNoQuery() {
        String text = "Zq9";
        detailOf("/v1/stats?breakdowns=segment:Zq9&"
                + Stream.of("city", "browser", "variant", "tag", "folder", "utmSource", "utmMedium", "utmCampaign")
                        .map(name -> name + "=" + text)
                        .collect(Collectors.joining("&", "", "&segment=Zq9:Zq9")));
        platform.runQueued();

        assertThat(lastQuery).contains(brand.id).doesNotContainIgnoringCase(text);
    }

    @Test
    void allBrandsTogetherStartAtMost120QueriesAMinute() {
        for (int brands = 0; brands < 7; brands++) {
            SimulatedPlatform.User other = newBrandWithATap();
            IntStream.range(0, 20).forEach(city -> other.attempt("GET", "/v1/stats?city=" + city, Map.of()));
        }

        assertThat(backend.queues.pending(QueueName.REPORTS)).hasSize(120);
    }

    @Test
    void aBrandThatHasUsedItsDaysQueriesIsToldAndHoldsUpNobody() {
        for (int city = 0; city < 1000; city++) {
            backend.clock.advance(Duration.ofSeconds(4));
            assertThat(detailOf("/v1/stats?city=" + city)).contains(WAIT);
        }
        backend.clock.advance(REST);
        SimulatedPlatform.User other = newBrandWithATap();

        assertThat(brand.attempt("GET", "/v1/stats?city=Pune", Map.of())
                        .path("code")
                        .asText())
                .isEqualTo("report_allowance_used");
        assertThat(backend.metrics.value("ReportAllowancesUsedUp")).isEqualTo(1);
        assertThat(brand.send("GET", "/v1/stats?groupBy=city").path("clicks").asInt())
                .isEqualTo(1);
        assertThat(other.attempt("GET", "/v1/stats?city=Pune", Map.of())
                        .path("detail")
                        .asText())
                .contains(WAIT);
        backend.clock.advance(Duration.ofDays(1));
        assertThat(detailOf("/v1/stats?city=Pune")).contains(WAIT);
    }

    @Test
    void anAgencysLiveViewOfABusyBrandStartsAQueryAMinuteAtMost() {
        brand.send("PATCH", campaign, Map.of("folder", "North"));
        SimulatedPlatform.User agency = brand.inFolders(List.of("North"));
        String live = "/v1/stats?interval=minute&breakdowns=city,variant&topLinks=20";
        assertThat(agency.attempt("GET", live, Map.of()).path("detail").asText())
                .contains(WAIT);
        platform.runQueued();
        Instant end = backend.clock.instant().plus(Duration.ofMinutes(10));

        while (backend.clock.instant().isBefore(end)) {
            backend.clock.advance(Duration.ofSeconds(10));
            tap(codes.getFirst());
            assertThat(agency.send("GET", live).path("clicks").asInt()).isBetween(taps - 8, taps);
            platform.runQueued();
        }

        assertThat(queries).isBetween(8, 11);
    }

    @Test
    void agenciesThatHaveUsedTheirDaysQueriesLeaveTheBrandItsOwn() {
        brand.send("PATCH", campaign, Map.of("folder", "North"));
        SimulatedPlatform.User agency = brand.inFolders(List.of("North"));
        for (int city = 0; city < 1000; city++) {
            backend.clock.advance(Duration.ofSeconds(4));
            assertThat(agency.attempt("GET", "/v1/stats?city=" + city, Map.of())
                            .path("detail")
                            .asText())
                    .contains(WAIT);
        }
        backend.clock.advance(REST);

        assertThat(agency.attempt("GET", "/v1/stats", Map.of()).path("detail").asText())
                .contains("only some of the brand's folders have used their 1,000");
        assertThat(agency.send("GET", campaign + "/stats?breakdowns=city,variant&topLinks=20")
                        .path("clicks")
                        .asInt())
                .isEqualTo(1);
        assertThat(detailOf("/v1/stats?city=Pune")).contains(WAIT);
    }

    private void startAndAbandonARun(Snapshots snapshots) {
        snapshots.step(new SnapshotRun(
                brand.id, Tokens.random(16), backend.clock.instant(), null, false, SnapshotRun.Stage.START, null, 0));
    }

    private String completeNow() {
        return backend.clock.instant().minus(ReportService.DELAY_ON_AWS).toString();
    }

    private void addSplit() {
        List<Map<String, ?>> split = List.of(
                Map.of("name", "a", "weight", 1, "destination", "https://shop.example/a"),
                Map.of("name", "b", "weight", 1, "destination", "https://shop.example/b"));
        brand.send("PATCH", campaign, Map.of("split", split));
    }

    /** The next recipient taps. */
    private void tap() {
        tap(codes.get(taps));
    }

    private SimulatedPlatform.User newBrandWithATap() {
        SimulatedPlatform.User other = platform.newBrand();
        tap(other.send("POST", "/v1/links", Map.of("destination", "https://shop.example/"))
                .path("code")
                .asText());
        return other;
    }

    private void tap(String code) {
        LoggedTap tap = LoggedTap.of(backend.clock.instant(), "/" + code, Client.phone(++taps));
        RollupWiring.rollup(backend)
                .take("shard", List.of(new ClickStream.Entry(Integer.toString(taps), tap.at(), tap.realTimeLine())));
        backend.clock.advance(Duration.ofSeconds(1));
        RollupWiring.counter(backend).run();
    }

    private JsonNode stats(String query) {
        return brand.send("GET", campaign + "/stats?" + query);
    }

    private String refusal() {
        return detailOf(campaign + "/stats?exact=true");
    }

    private String detailOf(String target) {
        return brand.attempt("GET", target, Map.of()).path("detail").asText();
    }
}
