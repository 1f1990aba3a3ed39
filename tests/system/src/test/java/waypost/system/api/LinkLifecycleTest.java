package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.http.Percent;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** A link's life after its creation. */
class LinkLifecycleTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();

    @Test
    void anEditKeepsWhatItDoesNotNameAndClearsWhatItNulls() {
        String code = brand.create(Map.of(
                        "destination",
                        "https://example.com/?u=%2Fp%3Fa%3D1&red+blue",
                        "title",
                        "Sale",
                        "expiresAt",
                        "2040-01-01T05:30:00+05:30",
                        "utm",
                        Map.of("source", "sms", "medium", "text")))
                .text("code");

        Answer edited = brand.patch(
                        "/v1/links/" + code,
                        "{\"expiresAt\": null, \"utm\": {\"medium\": null}, \"tags\": [\"diwali\"]}")
                .expect(200);

        assertThat(edited.field("expiresAt").isNull()).isTrue();
        assertThat(edited.text("title")).isEqualTo("Sale");
        assertThat(edited.number("version")).isEqualTo(2);
        assertThat(waypost.tap(code).location())
                .isEqualTo("https://example.com/?u=%2Fp%3Fa%3D1&red+blue&utm_source=sms");
        for (String patch : List.of(
                "{\"alias\": \"other-name\"}",
                "{\"destination\": null}",
                "{\"titel\": null}",
                "{\"destination\": \"javascript:1\"}")) {
            brand.patch("/v1/links/" + code, patch).expect(422);
        }
    }

    @Test
    void anEditForAnOlderVersionIsRefused() {
        String path = "/v1/links/" + brand.shorten("https://example.com/");
        String etag = brand.get(path).header("etag");

        brand.with("if-match", etag).patch(path, Map.of("title", "First")).expect(200);
        brand.with("if-match", etag).patch(path, Map.of("title", "Second")).expect(412);
        brand.with("if-match", etag).delete(path).expect(412);
        assertThat(brand.with("if-match", "2")
                        .patch(path, Map.of("title", "Third"))
                        .expect(200)
                        .text("title"))
                .isEqualTo("Third");
    }

    @Test
    void aStopAndARestartReachViewers() {
        String code = brand.shorten("https://example.com/");
        waypost.tap(code).expect(302);

        assertThat(brand.post("/v1/links/" + code + "/deactivate").expect(200).text("state"))
                .isEqualTo("deactivated");
        waypost.outlastCaches();
        assertThat(waypost.tap(code).expect(410).state()).isEqualTo("deactivated");

        brand.post("/v1/links/" + code + "/reactivate").expect(200);
        waypost.outlastCaches();
        waypost.tap(code).expect(302);
    }

    @Test
    void aDeletedLinkKeepsItsCodeAndItsStatistics() {
        Map<String, String> request =
                Map.of("destination", "https://example.com/", "alias", "gone-" + Tokens.random(8));
        String code = brand.create(request).text("code");
        waypost.tap(code).expect(302);

        brand.delete("/v1/links/" + code).expect(204);
        brand.delete("/v1/links/" + code).expect(204);
        waypost.outlastCaches();

        assertThat(waypost.tap(code).expect(410).state()).isEqualTo("deactivated");
        brand.post("/v1/links", request).expect(409);
        brand.post("/v1/links/" + code + "/reactivate").expect(409);
        brand.awaitClicks("/v1/links/" + code + "/stats", 1);
        assertThat(brand.get("/v1/links").each("code")).isEmpty();
        assertThat(brand.get("/v1/links?state=deleted").each("code")).containsExactly(code);
    }

    @Test
    void linksAreListedNewestFirstAndFoundByTheirWords() {
        List<String> codes = IntStream.range(0, 5)
                .mapToObj(i -> brand.create(Map.of(
                                "destination",
                                "https://example.com/साड़ी/" + i,
                                "title",
                                "Offer " + (i % 2 == 0 ? "Even" : "Odd"),
                                "tags",
                                List.of("t" + i)))
                        .text("code"))
                .toList();

        assertThat(allPages("/v1/links?limit=2")).isEqualTo(codes.reversed());
        assertThat(allPages("/v1/links?limit=1&q=even+offer"))
                .containsExactly(codes.get(4), codes.get(2), codes.get(0));
        assertThat(allPages("/v1/links?q=" + Percent.encodeComponent("साड़ी/3")))
                .containsExactly(codes.get(3));
        assertThat(allPages("/v1/links?tag=T1")).containsExactly(codes.get(1));
        assertThat(brand.get("/v1/links?limit=5").field("nextCursor").isNull()).isTrue();
        for (String query : List.of("limit=0", "cursor=junk", "state=lost", "tags=t1")) {
            brand.get("/v1/links?" + query).expect(422);
        }
    }

    @Test
    void aCursorShowsNothingOfAnotherBrand() {
        brand.shorten("https://example.com/1");
        brand.shorten("https://example.com/2");

        assertThat(waypost.newBrand()
                        .get("/v1/links?cursor="
                                + brand.get("/v1/links?limit=1").text("nextCursor"))
                        .each("code"))
                .isEmpty();
    }

    @Test
    void historySaysWhereALinkPointedAndWhoChangedIt() {
        String path = "/v1/links/" + brand.shorten("https://example.com/monday");
        Instant monday = later();
        brand.patch(path, Map.of("destination", "https://example.com/tuesday"));
        Instant tuesday = later();
        brand.patch(path, Map.of("destination", "https://example.com/wednesday", "password", "open sesame"));

        Answer history = brand.get(path + "/history").expect(200);

        assertThat(history.each("action")).containsExactly("link.edited", "link.edited", "link.created");
        assertThat(history.each("keyId")).containsOnly(brand.get("/v1/me").text("keyId"));
        assertThat(history.text("items/0/before/destination")).endsWith("/tuesday");
        assertThat(history.body()).doesNotContain("sesame", "salt");
        assertThat(brand.get(path + "/history?limit=1&at=" + monday).text("items/0/destination"))
                .endsWith("/monday");
        assertThat(brand.get(path + "/history?limit=1&at=" + tuesday).text("items/0/destination"))
                .endsWith("/tuesday");
        assertThat(brand.get(path + "/history?at=2020-01-01T00:00:00Z").each("action"))
                .isEmpty();
        assertThat(allPages(path + "/history?limit=1", "destination")).isEqualTo(history.each("destination"));
        assertThat(brand.get("/v1/audit?from=" + monday).each("action")).containsExactly("link.edited", "link.edited");
    }

    private static Instant later() {
        waypost.clock().advance(Duration.ofSeconds(1));
        Instant moment = waypost.clock().instant();
        waypost.clock().advance(Duration.ofSeconds(1));
        return moment;
    }

    private List<String> allPages(String path) {
        return allPages(path, "code");
    }

    private List<String> allPages(String path, String field) {
        List<String> values = new ArrayList<>();
        for (Answer page = brand.get(path).expect(200);
                ;
                page = brand.get(path + "&cursor=" + page.text("nextCursor")).expect(200)) {
            values.addAll(page.each(field));
            if (page.field("nextCursor").isNull()) {
                return values;
            }
        }
    }
}
