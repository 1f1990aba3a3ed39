package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.clicks.log.ClickLog;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Taps, as they show in reports. */
class StatsTest {
    private static final String DESTINATION = "https://example.com/";
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));

    @Test
    void aTapShowsOnItsLinkAndItsBrandWithoutBeingAskedFor() {
        String code = brand.shorten(DESTINATION);
        assertThat(brand.get(stats(code)).expect(200).field("series")).isEmpty();

        waypost.tap(code).expect(302);

        Answer report = brand.awaitClicks(stats(code), 1);
        assertThat(List.of(
                        report.text("bots"),
                        report.text("uniques"),
                        report.text("final"),
                        report.text("series/0/clicks")))
                .containsExactly("0", "1", "false", "1");
        assertThat(report.text("series/0/start")).endsWith("T00:00:00+05:30");
        brand.awaitClicks("/v1/stats", 1);
        waypost.newBrand().get(stats(code)).expect(404);
    }

    @Test
    void whatSentencesLeaveOnALinkIsCountedOnItAndHeadIsNoClick() {
        String code = brand.shorten(DESTINATION);
        ApiClient viewer = waypost.viewer();
        for (String ending : List.of(".", ")", "/", "%E0%A5%A4", "?a=b")) {
            viewer.get("/" + code + ending).expect(302);
        }
        viewer.send("HEAD", "/" + code, null).expect(302);

        Answer report = settled(stats(code));
        assertThat(List.of(report.number("clicks"), report.number("bots"), report.number("uniques")))
                .containsExactly(5L, 1L, 1L);
    }

    @Test
    void anAliasIsCountedInAnyCaseAndOnlyBehindItsSender() {
        String alias = "Sale-" + Tokens.random(8);
        brand.create(Map.of("destination", DESTINATION, "alias", alias, "sender", "SHOPIN"));

        waypost.tap("/SHOPIN/" + alias.toUpperCase(Locale.ROOT)).expect(302);
        waypost.tap("/OTHERS/" + alias).expect(404);

        assertThat(settled(stats(alias)).number("clicks")).isEqualTo(1);
    }

    @Test
    void oneAliasOnTwoDomainsHasTwoCounts() {
        String alias = "sale-" + Tokens.random(8);
        String domain = alias.toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        brand.create(Map.of("destination", DESTINATION + "shared", "alias", alias));
        brand.create(Map.of("destination", DESTINATION + "own", "alias", alias, "domain", domain));

        assertThat(waypost.tap(alias).location()).endsWith("/shared");
        for (int i = 0; i < 2; i++) {
            assertThat(waypost.tap("http://" + domain + "/" + alias).location()).endsWith("/own");
        }

        assertThat(settled(stats(alias)).number("clicks")).isEqualTo(1);
        assertThat(settled(stats(alias) + "?domain=" + domain).number("clicks")).isEqualTo(2);
    }

    @Test
    void aPreviewDoesNotUseUpACapOfOne() {
        String code = brand.create(Map.of("destination", DESTINATION, "maxClicks", 1, "fallback", DESTINATION + "late"))
                .text("code");

        waypost.viewer()
                .with("user-agent", Waypost.LINK_PREVIEW)
                .get("/" + code)
                .expect(302);
        settle();
        waypost.tap(code).expect(302);
        settle();
        assertThat(waypost.tap(code).expect(303).location()).endsWith("/late");

        Answer report = settled(stats(code));
        assertThat(List.of(report.number("clicks"), report.number("bots"))).containsExactly(1L, 1L);

        brand.patch("/v1/links/" + code, Map.of("maxClicks", 2)).expect(200);
        settle();
        waypost.tap(code).expect(302);
        settle();
        waypost.tap(code).expect(303);
    }

    @Test
    @Tag("slow")
    void aPasswordCountsOnlyOncePassed() {
        String code = brand.create(Map.of("destination", DESTINATION, "password", "open sesame"))
                .text("code");
        ApiClient viewer = waypost.viewer();

        viewer.get("/" + code).expect(200);
        viewer.submit("/" + code, "password=wrong").expect(401);
        viewer.submit("/" + code, "password=open+sesame").expect(303);

        assertThat(settled(stats(code)).number("clicks")).isEqualTo(1);
    }

    @Test
    void groupsByEverythingAsJsonAndCsv() {
        String code = brand.create("""
                {"destination": "https://example.com/", "split": [
                    {"name": "a", "weight": 1, "destination": "https://example.com/a"},
                    {"name": "b", "weight": 1, "destination": "https://example.com/b"}]}""").text("code");
        String variant = waypost.viewer()
                .in("BR", "São Paulo")
                .with("user-agent", Waypost.IPHONE)
                .with("referer", "https://news.example/story?id=1")
                .get("/" + code)
                .location()
                .substring(DESTINATION.length());
        waypost.drain();

        Map.of(
                        "city",
                        "São Paulo",
                        "country",
                        "BR",
                        "device",
                        "mobile",
                        "os",
                        "ios",
                        "browser",
                        "safari",
                        "referrer",
                        "news.example",
                        "variant",
                        variant)
                .forEach((groupBy, key) -> assertThat(brand.get(stats(code) + "?groupBy=" + groupBy)
                                .expect(200)
                                .text("groups/0/key"))
                        .isEqualTo(key));

        waypost.viewer().in("IN", "=1+1").get("/" + code);
        assertThat(settled(stats(code) + "?groupBy=city&format=csv").body())
                .isEqualTo("city,clicks\n'=1+1,1\nSão Paulo,1\n");
        assertThat(brand.with("accept", "text/csv").get(stats(code)).body()).startsWith("start,clicks\n20");
    }

    @Test
    void aCampaignCountsRecipientsAndRanksItsLinks() {
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", DESTINATION))
                .expect(201)
                .text("id");
        List<String> codes = Stream.generate(
                        () -> brand.create(Map.of("destination", DESTINATION, "campaignId", campaign))
                                .text("code"))
                .limit(3)
                .toList();
        String outside = brand.shorten(DESTINATION);
        Stream.of(codes.get(0), codes.get(1), codes.get(1), outside, outside, outside)
                .forEach(waypost::tap);

        Answer report = settled("/v1/campaigns/" + campaign + "/stats");
        assertThat(List.of(report.number("clicks"), report.number("uniques"))).containsExactly(3L, 2L);
        assertThat(brand.get("/v1/campaigns/" + campaign + "/stats/links").each("code"))
                .containsExactly(codes.get(1), codes.get(0));
        assertThat(brand.get("/v1/stats/links?limit=2").each("clicks")).containsExactly("3", "2");
        assertThat(brand.get("/v1/stats/links?limit=1&format=csv").body())
                .isEqualTo("short_url,title,clicks\n" + waypost.url() + "/" + outside + ",,3\n");
    }

    @Test
    void aDeletedLinkKeepsItsStatistics() {
        String code = brand.shorten(DESTINATION);
        waypost.tap(code);
        brand.delete("/v1/links/" + code).expect(204);

        assertThat(settled(stats(code)).number("clicks")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "tz=Mars/Olympus, tz",
        "interval=week, interval",
        "groupBy=link, groupBy",
        "from=yesterday, from",
        "to=2026-02-30, to",
        "from=2026-03-02&to=2026-03-01, from",
        "from=2020-01-01&interval=minute, interval",
        "format=xml, format"
    })
    void aBadQuestionNamesItsFault(String query, String field) {
        assertThat(brand.get("/v1/stats?" + query).expect(422).text("detail")).startsWith(field + ":");
    }

    @Test
    void sevenInTheEveningUtcIsTheNextDayInIndia() {
        try (Waypost march = Waypost.fresh(Waypost.OPTIONS, Instant.parse("2026-03-01T19:00:00Z"))) {
            BrandClient indian = march.newBrand(Map.of("timeZone", "Asia/Kolkata"));
            String code = indian.shorten(DESTINATION);
            march.tap(code);
            indian.awaitClicks(stats(code), 1);

            Answer hours = indian.get(stats(code) + "?interval=hour&from=2026-03-02&to=2026-03-03");
            assertThat(hours.field("series")).hasSize(24);
            assertThat(List.of(hours.text("series/0/start"), hours.text("series/0/clicks")))
                    .containsExactly("2026-03-02T00:00:00+05:30", "1");
            assertThat(indian.get(stats(code) + "?to=2026-03-02T00:00:00+05:30").number("clicks"))
                    .isZero();
            assertThat(indian.get(stats(code) + "?tz=UTC").text("series/0/start"))
                    .isEqualTo("2026-03-01T00:00:00Z");
        }
    }

    @Test
    void theStandardLogReachesTheClickLogAndIsNotAddedToLiveCounts() {
        String code = brand.shorten(DESTINATION);
        waypost.tap(code);

        waypost.deliverStandardLog();

        ObjectStore objects = waypost.backend().objects();
        assertThat(objects.list(Bucket.WAREHOUSE, ClickLog.PREFIX)
                        .filter(object -> object.key().contains("source=standard"))
                        .flatMap(object -> new ClickLog(objects).read(object.key()).stream()))
                .filteredOn(click -> click.brandId().equals(brand.id()))
                .hasSize(1);
        assertThat(settled(stats(code)).number("clicks")).isEqualTo(1);
    }

    private static String stats(String code) {
        return "/v1/links/" + code + "/stats";
    }

    private Answer settled(String path) {
        waypost.drain();
        return brand.get(path).expect(200);
    }

    private static void settle() {
        waypost.drain();
        waypost.outlastCaches();
    }
}
