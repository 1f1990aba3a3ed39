package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** Links that open an app where it is installed. */
class AppsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String APPS = """
            "app": {"android": {"url": "shopapp://item?id=7", "package": "example.shop"},
                    "ios": {"url": "shopapp://item?id=7", "storeUrl": "https://apps.example/id1"}}""";
    private static final String INTENT = "#Intent;scheme=shopapp;package=example.shop;S.browser_fallback_url=";

    private final BrandClient brand = waypost.newBrand(Map.of("appSchemes", List.of("shopapp", "tel")));
    private final ApiClient android = waypost.viewer().with("user-agent", Waypost.ANDROID);
    private final ApiClient iphone = waypost.viewer().with("user-agent", Waypost.IPHONE);

    @Test
    void eachSystemGetsItsOwnWayInAndIsCountedOnce() {
        String code = link(APPS + ", \"utm\": {\"source\": \"sms\"}");
        String target = "/" + code + "?utm_medium=m&id=9&_qr";

        assertThat(android.get(target).expect(302).location())
                .isEqualTo("intent://item?id=7&utm_source=sms&utm_medium=m" + INTENT
                        + Percent.encodeComponent("https://example.com/item?utm_source=sms&utm_medium=m&id=9")
                        + ";end");
        assertThat(iphone.get(target).expect(200).body())
                .containsSubsequence(
                        "href=\"shopapp://item?id=7&amp;utm_source=sms\"",
                        "href=\"https://apps.example/id1?utm_source=sms\"",
                        "href=\"https://example.com/item?utm_source=sms\"");
        assertThat(viewer("Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:130.0) Gecko/20100101 Firefox/130.0")
                        .get(target)
                        .location())
                .isEqualTo("https://example.com/item?utm_source=sms&utm_medium=m&id=9");

        brand.awaitClicks("/v1/links/" + code + "/stats", 3);
        assertThat(brand.get("/v1/clicks").field("items"))
                .extracting(click -> click.at("/utm/source").asText()
                        + click.at("/utm/medium").asText()
                        + click.path("channel").asText())
                .containsExactly("smsmqr", "smsmqr", "smsmqr");
    }

    @Tag("embedded")
    @ParameterizedTest
    @ValueSource(strings = {"Shop/3.1 (Android 14)", "Shop/3.1 (iPhone; iOS 18.1)"})
    void anAppResolvesACodeAndHasTheOpenCounted(String agent) {
        String code = link(APPS);

        assertThat(viewer(agent)
                        .with("waypost-app", "1")
                        .get("/" + code)
                        .expect(302)
                        .location())
                .isEqualTo("shopapp://item?id=7");

        assertThat(brand.awaitClicks("/v1/links/" + code + "/stats", 1).number("bots"))
                .isZero();
    }

    @Tag("embedded")
    @Test
    void aWebViewOrALongAddressGetsAPageThatWaitsForATap() {
        ApiClient webView = viewer("Mozilla/5.0 (Linux; Android 14; K; wv) AppleWebKit/537.36 Chrome/130.0 Mobile");
        String code = link(APPS);
        String longOne = link(APPS);
        brand.patch("/v1/links/" + longOne, Map.of("destination", "https://example.com/" + "a/".repeat(4000)))
                .expect(200);

        for (Answer page : List.of(webView.get("/" + code), android.get("/" + longOne))) {
            assertThat(page.expect(200).body()).contains("data-open=\"on-tap\"", INTENT, "href=\"https://example.com/");
        }
        android.get("/" + code).expect(302);
    }

    @Tag("embedded")
    @Test
    void aPasswordComesFirstAndPassingItCountsOnce() {
        String code = link(APPS + ", \"password\": \"oolong\"");

        assertThat(iphone.get("/" + code).expect(200).body()).doesNotContain("shopapp", "apps.example");
        assertThat(iphone.submit("/" + code, "password=oolong").expect(200).state())
                .isEqualTo("app");
        assertThat(android.submit("/" + code, "password=oolong").expect(303).location())
                .startsWith("intent://item");

        brand.awaitClicks("/v1/links/" + code + "/stats", 2);
        assertThat(brand.get("/v1/clicks").field("items")).hasSize(2);
    }

    @Tag("embedded")
    @Test
    void aRuleChoosesTheWayOutAndASplitDoesNot() {
        Answer link = brand.create("""
                {"destination": "https://example.com/item", %s,
                 "rules": [{"countries": ["BR"], "destination": "https://example.com/br"}],
                 "split": [{"name": "a", "weight": 1, "destination": "https://example.com/a"},
                           {"name": "b", "weight": 1, "destination": "https://example.com/b"}]}""".formatted(APPS));
        String path = "/" + link.text("code");

        assertThat(link.warnings()).containsExactly("split_skips_app");
        assertThat(android.in("BR", "Recife").get(path).location()).endsWith("%2Fbr;end");
        assertThat(android.in("IN", "Pune").get(path).location()).endsWith("%2Fitem;end");
        Answer explained = brand.get("/v1/explain?os=ios&url=" + link.text("shortUrl"));
        assertThat(explained.number("status")).isEqualTo(200);
        assertThat(explained.text("destination")).isEqualTo("https://apps.example/id1");
        assertThat(explained.text("reasons/0")).contains("shopapp://item?id=7");
    }

    @Test
    void explainTellsAnAppsPageFromARedirect() {
        String code = link(APPS);
        Shell shell = Shell.of(waypost, brand.key());

        assertThat(shell.ok("explain --os ios", code).out())
                .containsPattern("Outcome +app page\nStatus +200")
                .endsWith("The viewer gets a page that opens the app at shopapp://item?id=7 if it is installed."
                        + " A viewer without it goes to https://apps.example/id1.\n");
        assertThat(shell.ok("explain --os ios --json", code).text("outcome")).isEqualTo("redirect");
        assertThat(shell.ok("explain --os android", code).out())
                .containsPattern("Outcome +redirect\nStatus +302")
                .endsWith("What follows is for a viewer without it.\nThe link leads to its destination.\n");
    }

    @Tag("embedded")
    @Test
    void aRecipientsValuesFillTheAppsAddress() {
        String campaign = brand.post(
                        "/v1/campaigns", Map.of("name", "Orders", "destination", "https://example.com/o/{id}"))
                .expect(201)
                .text("id");
        Answer link = brand.create("""
                {"campaignId": "%s", "values": {"id": "a 1"},
                 "app": {"ios": {"url": "https://app.example/o/{id}", "storeUrl": "https://apps.example/id1"}}}""".formatted(campaign));

        assertThat(link.warnings()).containsExactly("store_unused");
        assertThat(iphone.get("/" + link.text("code")).expect(302).location()).isEqualTo("https://app.example/o/a%201");
    }

    @Test
    void aBlockOnAStoresHostFindsAndStopsTheLink() {
        String host = "store-" + System.nanoTime() + ".example";
        String code = link(APPS.replace("apps.example", host));

        assertThat(waypost.operator()
                        .get("/v1/admin/hosts/" + host + "/links")
                        .expect(200)
                        .body())
                .contains(code);
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "host", "target", host, "reason", "Fraud"))
                .expect(201);
        waypost.outlastCaches();

        assertThat(iphone.get("/" + code).expect(403).body()).doesNotContain("shopapp");
        brand.patch("/v1/links/" + code, Map.of("title", "Still editable")).expect(200);
        assertThat(brand.post("/v1/links", body(APPS.replace("apps.example", host)))
                        .text("code"))
                .isEqualTo("host_blocked");
    }

    @Tag("embedded")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"ios": {"url": "otherapp://a"}}                                    | app.ios.url         | operator
            {"ios": {"url": "javascript:alert(1)"}}                             | app.ios.url         | nobody can allow
            {"ios": {"url": "shopapp://a", "storeUrl": "apps.example"}}         | app.ios.storeUrl    | https://
            {"ios": {"storeUrl": "https://apps.example/"}}                      | app.ios.url         | required
            {"android": {"url": "shopapp://a"}}                                 | app.android.package | required
            {"android": {"url": "shopapp://a", "package": "a.b;end"}}           | app.android.package | com.example.shop
            {"android": {"url": "shopapp://a#Intent;end", "package": "a.b"}}    | app.android.url     | #Intent;
            """)
    void aBadAppIsRefusedByName(String app, String field, String advice) {
        Answer refusal = brand.post("/v1/links", body("\"app\": " + app)).expect(422);

        assertThat(refusal.text("field")).isEqualTo(field);
        assertThat(refusal.text("detail")).contains(advice);
    }

    @Tag("embedded")
    @Test
    void aPhoneNumberGainsNoParameters() {
        Answer link = brand.create(Map.of("destination", "tel:+911234567890", "utm", Map.of("source", "sms")));

        assertThat(waypost.tap(link.text("code") + "?fbclid=abc").location()).isEqualTo("tel:+911234567890");
        assertThat(link.warnings()).containsExactly("utm_unused");
    }

    @Tag("embedded")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                          | &referrer=utm_source%3Dsms   | sms |
            &utm_source=own             | &referrer=utm_source%3Down   | own | utm_overridden
            &referrer=utm_source%3Down  | ''                           | own | utm_overridden
            &referrer=friend            | &utm_source=x                | x   | utm_unused
            """)
    void playGetsTheUtmFieldsInItsReferrer(String written, String added, String recorded, String warning) {
        String listing = "https://play.google.com/store/apps/details?id=example.shop" + written;
        Answer link = brand.create(Map.of("destination", listing, "utm", Map.of("source", "sms")));

        assertThat(waypost.tap(link.text("code") + "?utm_source=x").location()).isEqualTo(listing + added);

        assertThat(link.warnings()).isEqualTo(warning == null ? List.of() : List.of(warning));
        brand.awaitClicks("/v1/links/" + link.text("code") + "/stats", 1);
        assertThat(brand.get("/v1/clicks").text("items/0/utm/source")).isEqualTo(recorded);
    }

    private static ApiClient viewer(String agent) {
        return waypost.viewer().with("user-agent", agent);
    }

    private static String body(String fields) {
        return "{\"destination\": \"https://example.com/item\", " + fields + "}";
    }

    private String link(String fields) {
        return brand.create(body(fields)).text("code");
    }
}
