package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** What a click records of how it came and where it led. */
class ClickFactsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String RULES = """
            "rules": [{"countries": ["BR"], "destination": "https://example.com/br"},
                      {"countries": ["IN"], "destination": "https://example.com/in?utm_campaign=diwali+sale"}]""";

    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final ApiClient inPune = waypost.viewer().in("IN", "Pune");

    @Test
    void eachTapOnACachedRedirectHasItsOwnFacts() {
        String code = link(RULES + ", \"utm\": {\"source\": \"sms\"}");

        inPune.get("/" + code + "?utm_source=mine&utm_medium=%3Dpost&_qr&email=asha")
                .expect(302);
        assertThat(inPune.get("/" + code).header("x-cache")).isEqualTo("Hit");
        waypost.viewer()
                .in("GB", "Leeds")
                .get("/" + code + "?utm_term=%E0%A4%9A%0A%00a")
                .expect(302);

        assertThat(facts(3))
                .containsExactlyInAnyOrder(
                        "qr|2|sms|=post|diwali sale||", "link|2|sms||diwali sale||", "link||sms|||चa|");
        String export = uploads.export(Map.of("type", "clicks"));
        assertThat(export.lines().findFirst().orElseThrow())
                .endsWith(",is_final,channel,routing_rule,utm_source,utm_medium,utm_campaign,utm_term,utm_content");
        assertThat(export).contains(",qr,2,sms,'=post,diwali sale,,").doesNotContain("asha", "mine");
        assertThat(column(export, "channel")).containsExactlyInAnyOrder("qr", "link", "link");
    }

    @Test
    void aQueryThatIsNotForwardedGivesNoUtmValues() {
        String code = link("\"forwardQuery\": false, " + RULES);

        Answer tap = waypost.viewer().in("BR", "Recife").get("/" + code + "?_qr=1&utm_source=mine");

        assertThat(tap.location()).isEqualTo("https://example.com/br");
        assertThat(tap.response().headers().map()).doesNotContainKey("x-waypost-plan");
        assertThat(facts(1)).containsExactly("qr|1|||||");
    }

    @Test
    void aScanBehindAPasswordKeepsItsChannelAndRule() {
        String target = "/" + link("\"password\": \"oolong\", " + RULES) + "?_qr";

        assertThat(inPune.get(target).expect(200).body()).doesNotContain("action=");
        assertThat(inPune.submit(target, "password=oolong").expect(303).location())
                .isEqualTo("https://example.com/in?utm_campaign=diwali+sale");

        assertThat(facts(1)).containsExactly("qr|2|||diwali sale||");
    }

    @Test
    void aCampaignsRuleIsRecordedForItsRecipients() {
        String campaign = uploads.campaignWith(Map.of(
                "rules", List.of(Map.of("countries", List.of("IN"), "destination", "https://shop.example/in")),
                "utm", Map.of("source", "sms")));
        Answer job = uploads.run("/v1/campaigns/" + campaign + "/jobs", Map.of(), Uploads.customers(1));

        inPune.get(column(uploads.result(job), "short_url").getFirst()).expect(302);

        assertThat(facts(1)).containsExactly("link|1|sms||||");
    }

    @Test
    void longValuesPushNothingElseOut() {
        String code = link("""
                "split": [{"name": "a", "weight": 1, "destination": "https://example.com/?utm_campaign=a"},
                          {"name": "b", "weight": 1, "destination": "https://example.com/?utm_campaign=b"}]""");
        String value = Percent.encodeComponent("द".repeat(200));

        inPune.get("/" + code + "?utm_source=" + value + "&utm_medium=" + value + "&utm_content=" + value + "&_qr")
                .expect(302);

        JsonNode click = feed(1).getFirst();
        assertThat(click.path("city").asText()).isEqualTo("Pune");
        assertThat(factsOf(click))
                .isEqualTo(String.join(
                        "|",
                        "qr",
                        "",
                        "द".repeat(33),
                        "द".repeat(16),
                        click.path("variant").asText(),
                        "",
                        "द".repeat(33)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"?_qr&a=1", "?a=1&_qr=", "?%5Fq%72=1&a=1&_qr"})
    void neitherTheEdgeNorExplainPassesTheMarkerOn(String query) {
        Answer live = brand.create(Map.of("destination", "https://example.com/"));
        Answer ended = brand.create(Map.of(
                "destination", "https://example.com/live",
                "fallback", "https://example.com/",
                "expiresAt", waypost.clock().instant().plusSeconds(30).toString()));
        waypost.clock().advance(Duration.ofSeconds(31));

        for (Answer link : List.of(live, ended)) {
            String url = link.text("shortUrl") + query;
            assertThat(waypost.tap(link.text("code") + query).location()).isEqualTo("https://example.com/?a=1");
            assertThat(brand.get("/v1/explain?url=" + Percent.encodeComponent(url))
                            .text("destination"))
                    .isEqualTo("https://example.com/?a=1");
        }
    }

    @Test
    void explainKnowsAScanFromAQuery() {
        String url = brand.create(Map.of("destination", "https://example.com/")).text("shortUrl") + "?_qr";

        assertThat(brand.get("/v1/explain?url=" + Percent.encodeComponent(url))
                        .field("reasons")
                        .toString())
                .contains("scan of a QR code")
                .doesNotContain("query");
    }

    @Test
    void aPrefetchIsRedirectedAndUsesNothingOfACap() {
        String code = link("\"maxClicks\": 1");

        waypost.viewer().with("sec-purpose", "prefetch").get("/" + code).expect(302);

        assertThat(feed(1).getFirst().path("bot").asText()).isEqualTo("prefetch");
        Answer stats = brand.get("/v1/links/" + code + "/stats");
        assertThat(List.of(stats.number("clicks"), stats.number("bots"))).containsExactly(0L, 1L);
        assertThat(brand.get("/v1/links/" + code).text("state")).isEqualTo("active");
    }

    private String link(String fields) {
        return brand.create("{\"destination\": \"https://example.com/\", " + fields + "}")
                .text("code");
    }

    private List<JsonNode> feed(int taps) {
        return Await.until(
                () -> {
                    waypost.drain();
                    return brand.get("/v1/clicks")
                            .expect(200)
                            .field("items")
                            .valueStream()
                            .toList();
                },
                clicks -> clicks.size() >= taps);
    }

    private List<String> facts(int taps) {
        return feed(taps).stream().map(ClickFactsTest::factsOf).toList();
    }

    private static String factsOf(JsonNode click) {
        return Stream.of(
                        "/channel", "/rule", "/utm/source", "/utm/medium", "/utm/campaign", "/utm/term", "/utm/content")
                .map(path -> click.at(path).asText(""))
                .collect(Collectors.joining("|"));
    }
}
