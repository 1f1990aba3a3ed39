package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.local.edge.EdgePolicy;
import waypost.local.runner.Lambda;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** What the edge and the redirect function do together. */
class TapsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient brand = waypost.newBrand();

    @ParameterizedTest
    @CsvSource({
        "/?ref=brand, ?ref=blog&x=1, /?ref=brand&x=1",
        "/, ?t=1&b=2&t=3&shoe%20size=9, /?t=1&b=2&t=3&shoe%20size=9",
        "/?id=1#!/map, ?fbclid=abc, /?id=1&fbclid=abc#!/map"
    })
    void forwardsTheViewersQuery(String stored, String tapped, String expected) {
        String code = brand.shorten("https://example.com" + stored);

        assertThat(waypost.tap(code + tapped).expect(302).location()).isEqualTo("https://example.com" + expected);
    }

    @Test
    void viewersWithDifferentQueriesShareOneCacheEntry() {
        String code = brand.shorten("https://example.com/");

        Answer first = waypost.tap(code + "?fbclid=1");
        Answer second = waypost.tap(code + "?fbclid=2");

        assertThat(first.header("x-cache")).isEqualTo("Miss");
        assertThat(second.header("x-cache")).isEqualTo("Hit");
        assertThat(second.location()).isEqualTo("https://example.com/?fbclid=2");
    }

    @Test
    void keepsTheQueryFromALinkThatDoesNotForward() {
        String code = brand.create(Map.of("destination", "https://example.com/", "forwardQuery", false))
                .text("code");

        assertThat(waypost.tap(code + "?x=1").location()).isEqualTo("https://example.com/");
    }

    @Test
    void viewersSeeNoStoreAndNoInternalHeader() {
        Answer redirect = waypost.tap(brand.shorten("https://example.com/")).expect(302);
        Answer unknown = waypost.tap("n0tHere").expect(404);

        for (Answer answer : List.of(redirect, unknown)) {
            assertThat(answer.header("cache-control")).isEqualTo("no-store");
            assertThat(answer.response().headers().map().keySet()).noneMatch(name -> name.startsWith("x-waypost"));
        }
    }

    @Test
    void aViewerCannotChooseItsOwnHost() {
        String code = brand.shorten("https://example.com/");

        waypost.viewer()
                .with("host", "other.example")
                .with("x-waypost-host", "localhost")
                .get("/" + code)
                .expect(404);
        waypost.viewer()
                .with("host", "LOCALHOST:1234")
                .with("x-waypost-host", "other.example")
                .get("/" + code)
                .expect(302);
    }

    @Test
    void aRuleForARegionComesBeforeOneForItsLanguage() {
        Answer link = brand.create("""
                {"destination": "https://example.com/", "rules": [
                    {"languages": ["zh-tw"], "destination": "https://example.com/tw"},
                    {"languages": ["zh"], "destination": "https://example.com/zh"},
                    {"languages": ["zh-HK"], "destination": "https://example.com/hk"}]}""");

        Map.of("zh-TW", "/tw", "zh-Hant", "/tw", "zh-CN", "/zh", "zh", "/zh").forEach((language, page) -> {
            assertThat(waypost.viewer()
                            .with("accept-language", language + ",en;q=0.5")
                            .get("/" + link.text("code"))
                            .location())
                    .endsWith(page);
            assertThat(brand.get("/v1/explain?language=" + language + "&url=" + link.text("shortUrl"))
                            .text("destination"))
                    .endsWith(page);
        });
        assertThat(link.text("warnings/0/detail")).contains("Rule 3", "rule 2 comes first");
    }

    @Test
    void routesOnTheMostPreferredLanguage() {
        String code = brand.create("""
                {"destination": "https://example.com/", "rules": [
                    {"languages": ["en"], "destination": "https://example.com/en"},
                    {"languages": ["hi"], "destination": "https://example.com/hi"}]}""").text("code");

        assertThat(waypost.viewer()
                        .with("accept-language", "hi,en;q=0.5")
                        .get("/" + code)
                        .location())
                .endsWith("/hi");
        assertThat(waypost.viewer()
                        .with("accept-language", "hi;q=0.2,en-GB")
                        .get("/" + code)
                        .location())
                .endsWith("/en");
    }

    @Test
    void aCachedRedirectEndsWithItsLink() {
        Instant expiry = waypost.clock().instant().plusSeconds(120).truncatedTo(ChronoUnit.SECONDS);
        String code = brand.create(Map.of("destination", "https://example.com/", "expiresAt", expiry))
                .text("code");

        waypost.clock().set(expiry.minusSeconds(5));
        waypost.tap(code).expect(302);
        waypost.clock().advance(Duration.ofSeconds(6));
        waypost.tap(code).expect(410);
    }

    @Test
    void redirectsGoOnWithEveryOtherFunctionBroken() {
        String code = brand.shorten("https://example.com/");

        waypost.whileBroken(EnumSet.complementOf(EnumSet.of(Lambda.REDIRECT)), () -> {
            brand.post("/v1/links", Map.of("destination", "https://example.com/"))
                    .expect(503);
            waypost.tap(code).expect(302);
            waypost.outlastCaches();
            waypost.tap(code).expect(302);
        });
    }

    @Test
    void aFailingOriginNeverBringsBackAnOldRedirect() {
        String code = brand.shorten("https://example.com/");
        waypost.tap(code).expect(302);

        waypost.whileBroken(Set.of(Lambda.REDIRECT), () -> {
            waypost.clock().advance(EdgePolicy.MAX_TTL);
            waypost.tap(code).expect(503);
        });
    }
}
