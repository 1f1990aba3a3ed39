package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** What a share's address shows to someone with no key. */
class SharedReportsTest {
    private static final String DESTINATION = "https://secret-host.example/secret-path?utm_source=secret-source";

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("name", "Tea & Co", "timeZone", "Asia/Kolkata"));
    private final ApiClient browser = waypost.viewer();
    private final ApiClient reader = browser.with("accept", "application/json");

    @Test
    void thePageHoldsTheTitleAndTotalsAsTextAndKeepsItsAddressPrivate() {
        String code = brand.create(Map.of("destination", DESTINATION, "title", "<b>$1 [[status]]</b>"))
                .text("code");
        tapFromPune(code, code, code);
        String url = share(Map.of("link", code)).text("url");

        Answer page = browser.get(url).expect(200);

        assertThat(page.body())
                .contains(
                        "<h1>&lt;b&gt;$1 [[status]]&lt;/b&gt;</h1>",
                        "Shared by Tea &amp; Co",
                        "<dt>Clicks</dt><dd class=\"figure\">3</dd>")
                .doesNotContain("secret-", brand.id());
        assertThat(page.header("content-security-policy")).contains("script-src 'self'", "frame-ancestors 'none'");
        assertThat(List.of(page, reader.get(url), browser.get(url + "x")))
                .allSatisfy(answer -> assertThat(Stream.of("referrer-policy", "cache-control", "x-robots-tag")
                                .map(answer::header))
                        .containsExactly("no-referrer", "no-store", "noindex, nofollow"));
    }

    @Test
    void theFiguresAreTheseAndNoOthersAndFollowNewTaps() {
        String code = brand.shorten(DESTINATION);
        tapFromPune(code);
        String url = share(Map.of("link", code)).text("url");

        Answer report = reader.get(url + "?city=Delhi&groupBy=utmSource&topLinks=5&from=2099-01-01")
                .expect(200);

        assertThat(report.json().fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "title brand kind range countOnly clicks uniques bots final recipients clickRate from to interval tz series breakdowns asOf"
                                .split(" "));
        assertThat(report.field("breakdowns").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("country", "city", "device", "os", "browser", "referrer", "hourOfWeek");
        assertThat(List.of(report.text("clicks"), report.text("breakdowns/city/0/key")))
                .containsExactly("1", "Pune");

        tapFromPune(code);
        waypost.clock().advance(Duration.ofSeconds(5));
        assertThat(reader.get(url).number("clicks")).isEqualTo(2);
    }

    @Test
    void rangesAreFixedAndStartOnAQuarterHourOrTheBrandsMidnight() {
        String url = share(Map.of("link", brand.shorten(DESTINATION))).text("url");

        Answer hour = reader.get(url + "?range=1h").expect(200);
        Answer week = reader.get(url + "?range=7d").expect(200);

        assertThat(OffsetDateTime.parse(hour.text("series/0/start")).getMinute() % 15)
                .isZero();
        assertThat(hour.field("series").size()).isBetween(60, 91);
        assertThat(week.text("series/0/start")).endsWith("T00:00:00+05:30");
        assertThat(week.field("series").size()).isBetween(7, 8);
        assertThat(reader.get(url + "?range=2y").expect(422).text("detail")).contains("30d");
    }

    @Test
    void aCampaignShowsItsRateAndOneOfItsLinksOnlyACount() {
        Uploads uploads = new Uploads(brand, waypost.anonymous());
        String id = uploads.campaignWith(Map.of());
        List<String> links = Uploads.column(
                uploads.result(uploads.run("/v1/campaigns/" + id + "/jobs", Map.of(), Uploads.customers(4))),
                "short_url");
        String tapped = links.getFirst().substring(links.getFirst().lastIndexOf('/') + 1);
        tapFromPune(tapped, tapped);

        String ofCampaign = share(Map.of("campaignId", id)).text("url");
        Answer ofLink = share(Map.of("link", tapped));

        Answer campaign = reader.get(ofCampaign).expect(200);
        assertThat(Stream.of("title", "clicks", "uniques", "recipients", "clickRate")
                        .map(campaign::text))
                .containsExactly("Sale", "2", "1", "4", "0.25");
        assertThat(campaign.body() + browser.get(ofCampaign).body())
                .contains("25.0%")
                .doesNotContain(tapped, id, "shop.example");
        assertThat(ofLink.warnings()).containsExactly("count_only");
        Answer link = reader.get(ofLink.text("url")).expect(200);
        assertThat(link.number("clicks")).isEqualTo(2);
        assertThat(link.field("series")).isEmpty();
        assertThat(link.field("from").isNull()).isTrue();
        assertThat(link.body() + browser.get(ofLink.text("url")).body())
                .doesNotContain(tapped, "Pune", "android", "shop.example");
    }

    @Test
    @Tag("slow")
    @Tag("embedded")
    void aTagOrAFolderCountsOnlyItsOwnBrandsLinks() {
        Map<String, Object> filed = Map.of("destination", DESTINATION, "tags", List.of("it's on"), "folder", "Posters");
        String both = brand.create(filed).text("code");
        String tagged = brand.create(Map.of("destination", DESTINATION, "tags", List.of("it's on")))
                .text("code");
        tapFromPune(
                both,
                tagged,
                tagged,
                brand.shorten(DESTINATION),
                waypost.newBrand().create(filed).text("code"));

        Map.of(Map.of("tag", "it's on"), 3L, Map.of("folder", "Posters"), 1L).forEach((subject, clicks) -> {
            String url = share(subject).text("url");
            Answer report = Await.until(() -> reader.get(url), answer -> answer.status() != 202)
                    .expect(200);
            assertThat(List.of(report.number("clicks"), report.number("breakdowns/city/0/clicks")))
                    .containsOnly(clicks);
            assertThat(report.body()).doesNotContain(both, tagged, "secret-");
        });
    }

    @Test
    void anAddressShowsNothingOnceEndedExpiredOrBlockedThoughItsReportIsInMemory() {
        String code = brand.create(Map.of("destination", DESTINATION, "title", "Tea week"))
                .text("code");
        Answer ended = share(Map.of("link", code));
        String expired = share(Map.of(
                        "link",
                        code,
                        "expiresAt",
                        waypost.clock().instant().plusSeconds(120).toString()))
                .text("url");
        String blocked = share(Map.of("link", code)).text("url");
        Stream.of(ended.text("url"), expired, blocked)
                .forEach(url -> reader.get(url).expect(200));

        brand.delete("/v1/shares/" + ended.text("id")).expect(204);
        assertRefused(ended.text("url"), 410);
        waypost.clock().advance(Duration.ofMinutes(2));
        assertRefused(expired, 410);
        assertRefused(blocked.substring(0, blocked.length() - 32) + "0".repeat(32), 404);
        assertRefused("/v1/shared/" + ended.text("id"), 404);
        reader.get(blocked).expect(200);
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "brand", "target", brand.id(), "reason", "Phishing"))
                .expect(201);
        assertRefused(blocked, 410);
    }

    @Test
    @Tag("slow")
    void oneReaderWhoAsksTooOftenShutsOutNeitherOthersNorTheBrand() {
        BrandClient small = waypost.newBrand(Map.of("requestsPerMinute", 60));
        String url = small.post("/v1/shares", Map.of("link", small.shorten(DESTINATION)))
                .text("url");

        assertLimitedAfter(300, () -> reader.get(url));

        assertThat(browser.get(url).expect(429).header("retry-after")).matches("[1-9][0-9]?");
        waypost.viewer().get(url).expect(200);
        small.get("/v1/me").expect(200);
        waypost.clock().advance(Duration.ofMinutes(1));
        reader.get(url).expect(200);
    }

    @Test
    void unknownTokensAreLimitedByAddressWithoutClosingRealOnes() {
        String url = share(Map.of("link", brand.shorten(DESTINATION))).text("url");

        assertLimitedAfter(30, () -> reader.get("/v1/shared/mistyped"));

        reader.get(url).expect(200);
        waypost.viewer().get("/v1/shared/mistyped").expect(404);
    }

    /** It starts a minute first. A slow run may see the next one start, and so get up to twice the limit. */
    private void assertLimitedAfter(int limit, Supplier<Answer> request) {
        waypost.clock()
                .set(waypost.clock().instant().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60));
        long answered = Stream.generate(request)
                .limit(3L * limit)
                .takeWhile(answer -> answer.status() != 429)
                .count();
        assertThat(answered).isBetween((long) limit, 2L * limit);
    }

    private void assertRefused(String url, int status) {
        Answer page = browser.get(url).expect(status);
        assertThat(page.header("content-type")).startsWith("text/html");
        assertThat(page.body() + reader.get(url).expect(status).body()).doesNotContain("Tea", "licks", "Phishing");
    }

    private Answer share(Map<String, String> request) {
        return brand.post("/v1/shares", request).expect(201);
    }

    private void tapFromPune(String... codes) {
        Stream.of(codes)
                .forEach(code ->
                        waypost.viewer().in("IN", "Pune").get("/" + code).expect(302));
        waypost.drain();
    }
}
