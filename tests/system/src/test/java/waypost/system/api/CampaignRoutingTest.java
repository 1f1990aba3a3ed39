package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A campaign routes all its links, with their values filled in everywhere, and a link's own parts win. */
class CampaignRoutingTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String ROUTING = """
        {"rules": [{"os": ["ios"], "destination": "https://app.example/{customer_id}"}],
         "utm": {"source": "sms", "content": "to {customer_id}"}, "fallback": "https://shop.example/over/{customer_id}",
         "redirectStatus": 307, "forwardQuery": false}""";

    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();
    private final String id = brand.get(campaign).text("id");

    private Answer edit(Object patch) {
        Answer edited = brand.patch(campaign, patch).expect(200);
        waypost.outlastCaches();
        return edited;
    }

    private String personal(String customer) {
        return brand.create(Map.of("campaignId", id, "values", Map.of("customer_id", customer)))
                .text("code");
    }

    private static Answer onIphone(String code) {
        return waypost.viewer().with("user-agent", Waypost.IPHONE).get("/" + code);
    }

    @Test
    void oneEditRoutesLinksThatExistWithEachValueEncodedOnce() {
        String code = personal("A&B $1");
        String utm = "utm_source=sms&utm_content=to%20A%26B%20%241";
        edit(ROUTING);

        assertThat(waypost.tap(code + "?x=1").expect(307).location())
                .isEqualTo("https://shop.example/sale?c=A%26B%20%241&" + utm);
        assertThat(onIphone(code).location()).isEqualTo("https://app.example/A%26B%20%241?" + utm);

        assertThat(edit(Map.of("expiresAt", "2020-01-01T00:00:00Z")).warnings()).containsExactly("expiry_passed");
        assertThat(waypost.tap(code).expect(303).location()).isEqualTo("https://shop.example/over/A%26B%20%241?" + utm);
    }

    @Test
    void aLinksOwnPartsWinEvenWhereTheyAreTheDefaults() {
        String code = personal("7");
        edit(ROUTING);

        brand.patch("/v1/links/" + code, """
        {"rules": [{"os": ["ios"], "destination": "https://own.example/{customer_id}"}],
         "utm": {"source": "own-{customer_id}"}, "redirectStatus": 302, "forwardQuery": true}""").expect(200);
        Answer link = brand.patch("/v1/links/" + code, Map.of("title", "Kept"));
        waypost.outlastCaches();

        assertThat(onIphone(code + "?x=1").expect(302).location())
                .isEqualTo("https://own.example/7?utm_source=own-7&utm_content=to%207&x=1");
        assertThat(link.field("inherited").toString()).isEqualTo("[\"utm\",\"fallback\"]");
        assertThat(link.text("rules/0/destination")).isEqualTo("https://own.example/{customer_id}");
        assertThat(link.text("fallback")).isEqualTo("https://shop.example/over/7");
        assertThat(brand.patch("/v1/links/" + code, "{\"rules\": []}").warnings())
                .containsExactly("campaign_routing_applies");
    }

    @Test
    void anEditOfSomethingElseLeavesALinkFollowingItsCampaign() {
        String code = personal("7");
        edit(ROUTING);
        brand.patch("/v1/links/" + code, Map.of("title", "Renamed")).expect(200);
        edit(Map.of("redirectStatus", 308));

        waypost.tap(code).expect(308);
    }

    @Test
    void aLinkWithItsOwnDestinationTakesAllButTheRulesAndTheSplit() {
        edit(ROUTING);
        Answer link = brand.create(Map.of("campaignId", id, "destination", "https://own.example/{customer_id}"));

        assertThat(link.warnings()).containsExactly("campaign_routing_unused");
        assertThat(onIphone(link.text("code")).expect(307).location())
                .isEqualTo("https://own.example/{customer_id}?utm_source=sms&utm_content=to%20");
        assertThat(edit("{\"rules\": []}").warnings()).containsExactly("links_keep_routing");
        assertThat(edit(Map.of("redirectStatus", 301)).warnings()).isEmpty();
    }

    @Test
    void bracesStayWhereNoValueFillsThem() {
        String rules = """
        "rules": [{"os": ["ios"], "destination": "https://own.example/{other}"}]}""";
        Answer plain = brand.create("{\"destination\": \"https://example.com/\", " + rules);
        Answer personal = brand.patch("/v1/links/" + personal("7"), "{" + rules);

        assertThat(plain.warnings()).isEmpty();
        assertThat(personal.warnings()).containsExactly("placeholder_unfilled");
        assertThat(List.of(plain, personal))
                .allSatisfy(link ->
                        assertThat(onIphone(link.text("code")).location()).isEqualTo("https://own.example/{other}"));
    }

    @Test
    void noValueBecomesPartOfAHost() {
        Map<String, String> fallback = Map.of("fallback", "https://{customer_id}.example/");

        assertThat(brand.patch(campaign, fallback).expect(422).text("detail")).contains("host");
        assertThat(brand.patch("/v1/links/" + personal("7"), fallback)
                        .expect(422)
                        .text("detail"))
                .contains("host");
    }

    @Test
    void anAnswerIsNotKeptPastTheStartOfACampaignsRule() {
        String code = personal("7");
        Instant start = waypost.clock().instant().plus(Duration.ofMinutes(5));
        edit(Map.of("rules", List.of(Map.of("from", start, "destination", "https://shop.example/late"))));

        waypost.clock()
                .advance(Duration.between(waypost.clock().instant(), start).minusSeconds(3));
        assertThat(waypost.tap(code).location()).isEqualTo("https://shop.example/sale?c=7");
        waypost.clock().advance(Duration.ofSeconds(3));
        assertThat(waypost.tap(code).location()).isEqualTo("https://shop.example/late");
    }

    @Test
    void anExportedLinkTakesItsCampaignsRoutingAlong() {
        personal("7");
        edit(ROUTING);

        assertThat(uploads.export(Map.of("type", "links")))
                .contains("https://app.example/7", "to 7", "307")
                .doesNotContain("{customer_id}");
    }

    @Test
    void aBlockOnAnyOfACampaignsHostsOrFilledPagesStopsItsLinks() {
        String host = Tokens.random(10).toLowerCase(Locale.ROOT) + ".example";
        String first = personal("1");
        String second = personal("2");
        edit(Map.of("fallback", "https://" + host + "/u/{customer_id}"));
        assertThat(waypost.operator().get("/v1/admin/hosts/" + host + "/links").each("id"))
                .containsExactly(id);

        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of("scope", "page", "target", "https://" + host + "/u/1", "reason", "Phishing"))
                .expect(201);
        waypost.outlastCaches();
        waypost.tap(first).expect(403);
        waypost.tap(second).expect(302);
        assertThat(brand.post("/v1/links", Map.of("campaignId", id, "values", Map.of("customer_id", "1")))
                        .text("code"))
                .isEqualTo("page_blocked");
        assertThat(brand.patch("/v1/links/" + second, Map.of("values", Map.of("customer_id", "1")))
                        .text("code"))
                .isEqualTo("page_blocked");
        assertThat(uploads.run(campaign + "/jobs", Map.of(), "customer_id\n1\n3\n")
                        .number("failed"))
                .isEqualTo(1);

        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "host", "target", host, "reason", "Phishing"))
                .expect(201);
        waypost.outlastCaches();
        waypost.tap(second).expect(403);
        assertThat(brand.get(campaign).text("state")).isEqualTo("blocked");
        assertThat(brand.patch(uploads.campaign(), Map.of("fallback", "https://" + host))
                        .text("code"))
                .isEqualTo("host_blocked");
        assertThat(edit("{\"fallback\": null}").text("state")).isEqualTo("active");
    }

    @Test
    void placeholdersAndTheKeyAreFreeUntilThereAreLinks() {
        Answer edited = edit("{\"utm\": {\"term\": \"{city}\"}, \"keyColumn\": \"phone\", \"segments\": [\"city\"]}");
        assertThat(edited.field("placeholders").toString()).isEqualTo("[\"customer_id\",\"city\"]");
        assertThat(edited.warnings()).isEmpty();

        uploads.run(campaign + "/jobs", Map.of(), "customer_id,city,phone\n1,Pune,91\n");

        Answer refused = brand.patch(campaign, Map.of("fallback", "https://shop.example/{tier}"))
                .expect(422);
        assertThat(List.of(refused.text("code"), refused.text("field")))
                .containsExactly("unknown_placeholder", "fallback");
        assertThat(brand.patch(campaign, Map.of("keyColumn", "email"))
                        .expect(409)
                        .text("detail"))
                .contains("new campaign");
        assertThat(edit("{\"utm\": null}").field("placeholders")).hasSize(2);
        assertThat(edit(Map.of("segments", List.of("tier"))).warnings()).containsExactly("links_keep_segments");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"segments": ["a", "b", "c", "d", "e", "f"]}       | segments
        {"segments": ["Home city", "home_city"]}           | segments[1]
        {"segments": ["Phone"], "keyColumn": "phone"}      | segments[0]
        {"keyColumn": "--"}                                | keyColumn
        {"utm": {"term": "{first name}"}}                  | utm.term
        {"redirectStatus": 303}                            | redirectStatus
        {"rules": [{"destination": "https://a.example/"}]} | rules[0]
        """)
    void aRefusalNamesItsField(String patch, String field) {
        assertThat(brand.patch(campaign, patch).expect(422).text("field")).isEqualTo(field);
    }

    @Test
    void aCampaignsSizeIsBounded() {
        Map<String, Object> rule =
                Map.of("os", List.of("ios"), "destination", "https://shop.example/" + "x".repeat(8000));

        assertThat(brand.patch(campaign, Map.of("rules", Collections.nCopies(5, rule)))
                        .expect(422)
                        .text("detail"))
                .contains("32 KB");
    }

    @Test
    void anArchivedCampaignIsListedApartAndGoesOnWorking() {
        String code = personal("7");
        String other = brand.get(uploads.campaign()).text("id");
        assertThat(edit(Map.of("archived", true, "folder", "2026")).text("folder"))
                .isEqualTo("2026");

        assertThat(brand.get("/v1/campaigns?archived=true").each("id")).containsExactly(id);
        assertThat(brand.get("/v1/campaigns?archived=false").each("id")).containsExactly(other);
        assertThat(brand.get("/v1/campaigns").each("id")).containsExactlyInAnyOrder(id, other);
        waypost.tap(code).expect(302);
    }

    @Test
    void anEditOrAStopSaysThatItLeavesTheOtherSendsAlone() {
        uploads.run(campaign + "/jobs", Map.of(), "customer_id,destination\n1,https://shop.example/own\n");
        Answer made =
                brand.post(campaign + "/reminders", Map.of("name", "Last call")).expect(201);
        uploads.awaitEnd("/v1/jobs/" + made.text("job/id"));
        String reminder = "/v1/campaigns/" + made.text("campaign/id");

        assertThat(edit(Map.of("name", "Autumn")).warnings()).isEmpty();
        assertThat(edit(Map.of("redirectStatus", 307)).text("warnings/0/detail"))
                .contains("separate", "Last call");
        assertThat(brand.patch(reminder, Map.of("destination", "https://shop.example/new"))
                        .warnings())
                .containsExactly("links_keep_destination", "reminders_separate");
        brand.patch(reminder, Map.of("keyColumn", "phone")).expect(409);
        assertThat(brand.post(campaign + "/deactivate").warnings()).containsExactly("reminders_separate");
        assertThat(brand.post(reminder + "/deactivate").warnings()).isEmpty();
    }

    @Test
    void aReminderLinksOwnFallbackIsFoundUnderItsHost() {
        String host = Tokens.random(10).toLowerCase(Locale.ROOT) + ".example";
        String url = Uploads.column(
                        uploads.result(uploads.run(campaign + "/jobs", Map.of(), Uploads.customers(1))), "short_url")
                .getFirst();
        brand.patch("/v1/links" + url.substring(url.lastIndexOf('/')), Map.of("fallback", "https://" + host))
                .expect(200);

        uploads.awaitEnd(
                "/v1/jobs/" + brand.post(campaign + "/reminders", Map.of()).text("job/id"));

        assertThat(waypost.operator().get("/v1/admin/hosts/" + host + "/links").each("kind"))
                .filteredOn("link"::equals)
                .hasSize(2);
    }
}
