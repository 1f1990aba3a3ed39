package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.http.Percent;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** The codes of other shorteners, imported to a brand's domain. */
class WideCodesTest {
    private static final String URL = "https://shop.example/";
    private static final List<String> CODES = List.of("menu.pdf", "2026/review", "दिवाली", "SummerSale", "summersale");

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";

    WideCodesTest() {
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
    }

    @Test
    void eachResolvesAndIsCountedOnItsOwnLink() {
        assertThat(errorsOfImporting(CODES)).containsOnly("");

        for (String code : CODES) {
            assertThat(tap(code).location()).isEqualTo(destinationOf(code));
            assertThat(tap(code + "।").location()).isEqualTo(destinationOf(code));
        }

        waypost.drain();
        for (String code : CODES) {
            brand.awaitClicks(path(code, "/stats"), 2);
            assertThat(brand.get(path(code, "")).text("code")).isEqualTo(code);
        }
        assertThat(brand.get("/v1/stats/links").each("code")).containsExactlyInAnyOrderElementsOf(CODES);
        assertThat(column(uploads.export("{}"), "code")).containsExactlyInAnyOrderElementsOf(CODES);
    }

    @Test
    @Tag("embedded")
    void eachIsEditedReportedOnAndStoppedAlone() {
        errorsOfImporting(CODES);

        for (String code : CODES) {
            Answer edited = brand.patch(path(code, ""), Map.of("destination", destinationOf("new " + code)))
                    .expect(200);
            String shortUrl = edited.text("shortUrl");
            assertThat(waypost.tap(shortUrl).location()).isEqualTo(destinationOf("new " + code));
            for (String text : List.of("See " + shortUrl + ".", code)) {
                assertThat(brand.get("/v1/explain?url=" + Percent.encodeComponent(text))
                                .text("link/code"))
                        .isEqualTo(code);
            }
            assertThat(brand.get("/v1/links?q=" + Percent.encodeComponent(shortUrl))
                            .each("code"))
                    .contains(code);
            assertThat(brand.get(path(code, "/history")).each("action")).hasSize(2);
            brand.get(path(code, "/qr")).expect(200);
            assertThat(brand.post("/v1/shares", Map.of("link", code, "domain", domain))
                            .expect(201)
                            .text("name"))
                    .isEqualTo(shortUrl);
            assertThat(brand.post(path(code, "/deactivate")).text("state")).isEqualTo("deactivated");
        }

        waypost.outlastCaches();
        CODES.forEach(code -> tap(code).expect(410));
        waypost.drain();
        waypost.run("snapshot");
        waypost.drain();
        for (String code : CODES) {
            brand.awaitClicks(path(code, "/stats") + "&channel=link", 1);
            waypost.operator()
                    .post("/v1/admin/blocks", Map.of("scope", "link", "target", domain + "/" + code, "reason", "Test"))
                    .expect(201);
            assertThat(brand.get(path(code, "")).text("state")).isEqualTo("blocked");
        }
    }

    @Test
    @Tag("embedded")
    void aCodeThatLooksLikeARouteIsReachedWithItsSlashEscapedTwice() {
        errorsOfImporting(List.of("shop", "shop/stats"));

        assertThat(brand.get("/v1/links/shop%252Fstats?domain=" + domain).text("code"))
                .isEqualTo("shop/stats");
        assertThat(brand.get("/v1/links/shop/stats?domain=" + domain).number("clicks"))
                .isZero();
    }

    @Test
    @Tag("embedded")
    void aShortAliasResolvesInCapitalsUnlessThoseAreALinkOfTheirOwn() {
        create("diwali", Map.of()).expect(201);
        assertThat(tap("Diwali").location()).isEqualTo(destinationOf("diwali"));

        assertThat(create("Diwali", Map.of()).expect(201).warnings()).containsExactly("differs_only_in_case");
        waypost.outlastCaches();

        assertThat(tap("Diwali").location()).isEqualTo(destinationOf("Diwali"));
        assertThat(tap("DIWALI").location()).isEqualTo(destinationOf("diwali"));
        waypost.drain();
        brand.awaitClicks(path("diwali", "/stats"), 2);
        brand.awaitClicks(path("Diwali", "/stats"), 1);
    }

    @Test
    @Tag("embedded")
    void noLinkTakesOverAnAddressThatWorks() {
        create("review", Map.of("sender", "2026")).expect(201);
        create("SummerSale", Map.of()).expect(201);
        create("sale", Map.of()).expect(201);

        List<String> working = List.of("2026/review", "summersale", "sale-", "sale🎉");
        assertThat(errorsOfImporting(working)).hasSize(4).allMatch(error -> error.contains("already"));
        assertThat(errorsOfImporting(List.of("2025/review", "ab/menu", "new", "new-")))
                .containsOnly("");

        assertThat(create("menu", Map.of("sender", "AB")).expect(409).text("code"))
                .isEqualTo("address_taken");
        brand.patch(path("review", ""), Map.of("sender", "2025")).expect(409);
        brand.patch(path("ab/menu", ""), Map.of("sender", "SHOP")).expect(422);
        create("menu", Map.of()).expect(201);
        Map.of("2026/review", "review", "summersale", "SummerSale", "sale-", "sale", "sale🎉", "sale")
                .forEach((path, code) -> assertThat(tap(path).location()).isEqualTo(destinationOf(code)));
        Stream.of("2025/review", "ab/menu", "menu", "new", "new-")
                .forEach(code -> assertThat(tap(code).location()).isEqualTo(destinationOf(code)));
    }

    @Test
    @Tag("embedded")
    void anImportSaysWhichCodesCannotBeServed() {
        List<String> errors = errorsOfImporting(List.of("robots.txt", "v1/links", ".well-known/x", "wow!", "a b"));

        assertThat(errors)
                .satisfiesExactly(
                        error -> assertThat(error).contains("reserved"),
                        error -> assertThat(error).contains("reserved"),
                        error -> assertThat(error).contains("starts with '.'"),
                        error -> assertThat(error).contains("ends in '!'"),
                        error -> assertThat(error).contains("holds ' '"));
        create("menu.pdf", Map.of()).expect(422);
    }

    @Test
    @Tag("embedded")
    void aSplitWorksWhateverTheScriptOfItsCode() {
        errorsOfImporting(List.of("दिवाली"));
        brand.patch(path("दिवाली", ""), Map.of("split", List.of(variant("a"), variant("b"))))
                .expect(200);

        String arrival = tap("दिवाली").location();

        waypost.drain();
        Answer report = brand.awaitClicks(path("दिवाली", "/stats") + "&groupBy=variant", 1);
        assertThat(arrival).isEqualTo(destinationOf(report.text("groups/0/key")));
    }

    private static Map<String, Object> variant(String name) {
        return Map.of("name", name, "weight", 1, "destination", destinationOf(name));
    }

    private List<String> errorsOfImporting(List<String> codes) {
        String file = codes.stream()
                .map(code -> code + "," + destinationOf(code) + "\n")
                .collect(Collectors.joining("", "code,destination\n", ""));
        return column(uploads.result(uploads.run("/v1/imports", Map.of("domain", domain), file)), "error");
    }

    private Answer create(String alias, Map<String, String> more) {
        Map<String, String> request = new HashMap<>(more);
        request.putAll(Map.of("domain", domain, "alias", alias, "destination", destinationOf(alias)));
        return brand.post("/v1/links", request);
    }

    private Answer tap(String path) {
        return waypost.tap("http://" + domain + "/" + Percent.encode(path, c -> c < 0x80));
    }

    private String path(String code, String route) {
        return "/v1/links/" + Percent.encodeComponent(code) + route + "?domain=" + domain;
    }

    private static String destinationOf(String code) {
        return URL + Percent.encodeComponent(code);
    }
}
