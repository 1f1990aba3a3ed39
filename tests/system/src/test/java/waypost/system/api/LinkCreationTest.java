package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Making links. */
class LinkCreationTest {
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient brand = waypost.newBrand();

    private static Map<String, Object> link(String field, Object value) {
        return new HashMap<>(Map.of("destination", "https://example.com/", field, value));
    }

    private static String alias() {
        return "Sale-" + Tokens.random(8);
    }

    @Test
    void aLinkIsMadeTappedAndCounted() {
        Answer link = brand.create(Map.of("destination", "https://example.com/?a=x|y&b=50%off#top"));

        assertThat(link.text("code")).matches("[0-9A-Za-z]{7}");
        assertThat(link.text("state")).isEqualTo("active");
        assertThat(link.field("expiresAt").isNull()).isTrue();
        assertThat(waypost.tap(link.text("shortUrl")).expect(302).location())
                .isEqualTo("https://example.com/?a=x|y&b=50%off#top");
        brand.awaitClicks("/v1/links/" + link.text("code") + "/stats", 1);
    }

    @Test
    void theLongestDestinationArrivesWhole() {
        String longest = "https://example.com/" + "a".repeat(8172);

        assertThat(waypost.tap(brand.shorten(longest)).location()).isEqualTo(longest);
    }

    @Test
    void aLongAliasMatchesInAnyCaseAndIsTakenInEvery() {
        String alias = alias();
        assertThat(brand.create(link("alias", alias)).text("shortUrl")).endsWith("/" + alias);

        waypost.tap(alias.toUpperCase(Locale.ROOT)).expect(302);
        assertThat(waypost.newBrand()
                        .post("/v1/links", link("alias", alias.toUpperCase(Locale.ROOT)))
                        .expect(409)
                        .text("code"))
                .isEqualTo("alias_taken");
    }

    @ParameterizedTest
    @ValueSource(strings = {"summer-sale-", "summer?x=1", "robots.txt", "console", "short", "", "गर्मी-की-सेल"})
    void refusesAnAliasThatCouldNotBeServed(String alias) {
        assertThat(brand.post("/v1/links", link("alias", alias)).expect(422).text("field"))
                .isEqualTo("alias");
    }

    @Test
    void aBrandLinksOnlyToItsOwnHostsAndSchemes() {
        BrandClient shop = waypost.newBrand(Map.of(
                "destinationHosts", List.of("shop.example", "*.bücher.example"), "appSchemes", List.of("shopapp")));

        for (String allowed :
                List.of("https://SHOP.example./x", "https://a.b.xn--bcher-kva.example/", "shopapp://item?id=7")) {
            shop.shorten(allowed);
        }
        for (String other : List.of(
                "https://shop.example.other.example/",
                "https://www.shop.example/",
                "https://bücher.example/",
                "https://myshop.example/")) {
            assertThat(shop.post("/v1/links", Map.of("destination", other))
                            .expect(422)
                            .text("code"))
                    .isEqualTo("host_not_allowed");
        }
        assertThat(shop.post(
                                "/v1/links",
                                Map.of("destination", "https://shop.example/", "fallback", "https://other.example/"))
                        .expect(422)
                        .text("field"))
                .isEqualTo("fallback");
        assertThat(brand.post("/v1/links", Map.of("destination", "shopapp://item?id=7"))
                        .expect(422)
                        .text("code"))
                .isEqualTo("scheme_not_allowed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"http://localhost:9/Ab3dE7k", "http://127.0.0.1/x", "http://2130706433/x", "http://LOCALHOST./x"
            })
    void refusesALinkToWaypostItself(String destination) {
        assertThat(brand.post("/v1/links", Map.of("destination", destination))
                        .expect(422)
                        .text("code"))
                .isEqualTo("own_domain");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                              | destination
            {"destination": 7}                                                              | destination
            {"destination": "https://example.com/", "expires": "tomorrow"}                  | expires
            {"destination": "https://example.com/", "expiresAt": "2031-01-01T10:00:00"}     | expiresAt
            {"destination": "https://example.com/", "expiresAt": 1900000000}                | expiresAt
            {"destination": "https://example.com/", "expiresAt": "2020-01-01T00:00:00Z"}    | expiresAt
            {"destination": "https://example.com/", "tags": ["a", null]}                    | tags[1]
            {"destination": "https://example.com/", "title": "\\ud800"}                     | title
            {"destination": "https://example.com/", "redirectStatus": 303}                  | redirectStatus
            {"destination": "https://example.com/", "maxClicks": 1.5}                       | maxClicks
            {"destination": "https://example.com/", "maxClicks": 99999999999999999999}      | maxClicks
            {"destination": "https://example.com/", "domain": "not-ours.example"}           | domain
            {"destination": "https://example.com/", "campaignId": "cmp_none"}               | campaignId
            {"destination": "https://example.com/", "rules": [{"countries": ["IN"]}]}       | rules[0].destination
            {"destination": "https://example.com/", "rules": [{"os": ["beos"]}]}            | rules[0].os[0]
            {"destination": "https://example.com/", "rules": [{"countries": ["UK"], "destination": "https://example.com/"}]} | rules[0].countries[0]
            {"destination": "https://example.com/", "split": [{"name": "a", "destination": "https://example.com/"}]}         | split[0].weight
            """)
    void namesTheFieldAtFault(String body, String field) {
        assertThat(brand.post("/v1/links", body).expect(422).text("field")).isEqualTo(field);
    }

    @Test
    void refusesWhatIsNotOneSmallJsonObject() {
        for (String body : List.of(
                "{\"destination\": ",
                "[]",
                "{} {}",
                "{\"title\": \"a\", \"title\": \"b\"}",
                "{\"tags\": " + "[".repeat(5000))) {
            assertThat(brand.post("/v1/links", body).expect(400).header("content-type"))
                    .isEqualTo("application/problem+json");
        }
        brand.post("/v1/links", link("title", "a".repeat(300_000))).expect(413);
        brand.post("/v1/links/batch", "{\"links\": [" + "{},".repeat(500_000) + "{}]}")
                .expect(400);
    }

    @Test
    void theSameKeyAndBodyGiveTheSameLinkForADay() {
        ApiClient keyed = brand.with("idempotency-key", "order-7");
        String code = keyed.post("/v1/links", "{\"destination\": \"https://example.com/\", \"title\": \"T\"}")
                .expect(201)
                .text("code");

        assertThat(keyed.post("/v1/links", "{\"title\":\"T\",\"destination\":\"https://example.com/\"}")
                        .expect(201)
                        .text("code"))
                .isEqualTo(code);
        assertThat(keyed.post("/v1/links", link("title", "Other")).expect(422).text("code"))
                .isEqualTo("idempotency_key_reused");
        assertThat(waypost.newBrand()
                        .with("idempotency-key", "order-7")
                        .post("/v1/links", link("title", "T"))
                        .expect(201)
                        .text("code"))
                .isNotEqualTo(code);
    }

    @Test
    void aBatchAnswersEachLinkInOrderAndCanBeRepeated() {
        String alias = alias();
        Map<String, Object> batch = Map.of(
                "links",
                List.of(
                        link("alias", alias),
                        Map.of("destination", "example.com"),
                        link("alias", alias),
                        link("title", "Fourth"),
                        7));
        ApiClient keyed = brand.with("idempotency-key", "batch-1");

        Answer first = keyed.post("/v1/links/batch", batch).expect(200);

        assertThat(first.each("code").subList(0, 3)).containsExactly(alias, "invalid_destination", "alias_taken");
        assertThat(first.text("items/3/title")).isEqualTo("Fourth");
        assertThat(first.number("items/4/status")).isEqualTo(422);
        assertThat(keyed.post("/v1/links/batch", batch).json()).isEqualTo(first.json());
        assertThat(keyed.post("/v1/links/batch", Map.of("links", List.of(link("title", "other"))))
                        .expect(422)
                        .text("code"))
                .isEqualTo("idempotency_key_reused");
        assertThat(brand.post("/v1/links/batch", Map.of("links", Collections.nCopies(1001, link("title", "x"))))
                        .expect(422)
                        .text("detail"))
                .contains("1000");
    }

    @Test
    void aBrandsDefaultExpiryAppliesUnlessTheLinkSaysOtherwise() {
        BrandClient brief = waypost.newBrand(Map.of("defaultExpiryDays", 30));

        Answer link = brief.create(link("title", "T"));

        assertThat(Instant.parse(link.text("expiresAt")))
                .isEqualTo(Instant.parse(link.text("createdAt")).plus(Duration.ofDays(30)));
        assertThat(brief.create("{\"destination\": \"https://example.com/\", \"expiresAt\": null}")
                        .field("expiresAt")
                        .isNull())
                .isTrue();
    }

    @Test
    void aMonthlyQuotaAndARateAreRefusedWithATimeToWait() {
        BrandClient small = waypost.newBrand(Map.of("linksPerMonth", 2));
        Answer batch = small.post("/v1/links/batch", Map.of("links", Collections.nCopies(3, link("title", "x"))));
        assertThat(batch.each("status")).containsExactly("", "", "429");
        assertThat(small.post("/v1/links", link("title", "x")).expect(429).header("retry-after"))
                .isNotNull();

        BrandClient slow = waypost.newBrand(Map.of("requestsPerMinute", 2));
        Answer refused = Stream.generate(() -> slow.get("/v1/brand"))
                .limit(5)
                .filter(answer -> answer.status() == 429)
                .findFirst()
                .orElseThrow();
        assertThat(Long.parseLong(refused.header("retry-after"))).isBetween(1L, 60L);
    }
}
