package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** A decision says what it leaves in force, and an appeal belongs to the hold that it is against. */
class DecisionsAndAppealsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final ApiClient operator = waypost.operator();

    private final String host = Tokens.random(10).toLowerCase(Locale.ROOT) + ".example";
    private final BrandClient brand = waypost.newBrand(Map.of("name", "Owner of " + host));
    private final Answer link = brand.create(Map.of("destination", "https://" + host + "/"));
    private final String url = link.text("shortUrl");
    private final String path = "/v1/links/" + link.text("code");

    private static String block(String scope, String target, String reason) {
        return operator.post("/v1/admin/blocks", Map.of("scope", scope, "target", target, "reason", reason))
                .expect(201)
                .text("id");
    }

    private static void lift(String block) {
        operator.delete("/v1/admin/blocks/" + block).expect(204);
    }

    private static Answer open(String shortUrl) {
        return operator.post("/v1/admin/reviews", Map.of("shortUrl", shortUrl)).expect(201);
    }

    private static Answer decide(ApiClient caller, String review, String verdict, String reason) {
        return caller.post("/v1/admin/reviews/" + review + "/decision", Map.of("verdict", verdict, "reason", reason));
    }

    private static List<String> warnings(Answer answer) {
        return answer.json().path("warnings").findValuesAsText("code");
    }

    private Answer queue() {
        return operator.get("/v1/admin/reviews?q=owner+" + host);
    }

    private Answer appeal(String thing) {
        return brand.post(thing + "/appeal", Map.of("message", "It is ours")).expect(202);
    }

    private String campaign() {
        return brand.post("/v1/campaigns", Map.of("name", "Diwali", "destination", "https://" + host + "/sale"))
                .text("id");
    }

    private void assertNoCase(String thing) {
        Answer hold = brand.get(thing + "/hold");
        assertThat(hold.json().get("appeal").isNull()).isTrue();
        assertThat(hold.json().get("decision").isNull()).isTrue();
        assertThat(hold.text("appealPending")).isEqualTo("false");
    }

    @Test
    void blockingAgainCorrectsWhatViewersSeeAndKeepsTheAppeal() {
        String review = open(url).text("id");
        decide(operator, review, "block", "Fishing").expect(200);
        appeal(path);

        assertThat(warnings(decide(operator, review, "block", "Phishing"))).containsExactly("reason_replaced");
        waypost.outlastCaches();
        assertThat(waypost.tap(url).expect(403).body()).contains("Phishing");
        assertThat(brand.get(path + "/hold").text("appeal/message")).isEqualTo("It is ours");
        assertThat(brand.get(path + "/hold").text("block/reason")).isEqualTo("Phishing");
    }

    @Test
    void clearWarnsOfEachHoldThatOutlastsIt() {
        String campaign = campaign();
        String member = brand.create(Map.of("campaignId", campaign, "destination", "https://" + host + "/own"))
                .text("shortUrl");
        String review = open(member).text("id");
        block("campaign", campaign, "Spam");
        block("page", "https://" + host + "/own", "Malware");
        block("host", host, "Taken over");
        block("brand", brand.id(), "Fraud");

        Answer cleared = decide(operator, review, "clear", "Fine").expect(200);
        assertThat(warnings(cleared)).hasSize(4).containsOnly("still_blocked");
        assertThat(cleared.field("warnings").toString())
                .contains("“Diwali”", "“Owner of", host + "/own")
                .doesNotContain("cmp_", "brd_", "blk_");
    }

    @Test
    void clearingACampaignWarnsOfTheReportedLinksOwnBlock() {
        String personal = brand.create(Map.of("campaignId", campaign())).text("shortUrl");
        String review = open(personal).text("id");
        block("link", personal, "Leaked");

        assertThat(decide(operator, review, "clear", "Fine").text("warnings/0/detail"))
                .contains(personal, "Leaked");
    }

    @Test
    void aStaleDecisionLiftsNoColleaguesBlock() {
        Answer row = open(url);
        ApiClient asSeen = operator.with("if-match", "\"" + row.number("version") + "\"");
        block("link", url, "Phishing");

        decide(asSeen, row.text("id"), "suspicious", "Odd").expect(412);
        operator.post("/v1/admin/reviews/" + row.text("id") + "/decision?dryRun=true", Map.of("verdict", "clear"))
                .expect(200);
        assertThat(brand.get(path).text("state")).isEqualTo("blocked");
        assertThat(warnings(
                        decide(operator, row.text("id"), "suspicious", "Odd").expect(200)))
                .containsExactly("block_lifted");
    }

    @Test
    void reportsAndEditsCannotKeepADecisionFromBeingMade() {
        Answer row = open(url);
        waypost.viewer().post("/v1/reports", Map.of("shortUrl", url)).expect(202);
        brand.patch(path, Map.of("title", "Moving target")).expect(200);

        decide(operator.with("if-match", "\"" + row.number("version") + "\""), row.text("id"), "block", "Spam")
                .expect(200);
    }

    @Test
    void aSecondBlockStartsANewCase() {
        block("link", url, "First");
        appeal(path);
        decide(operator, queue().text("items/0/id"), "clear", "Our mistake").expect(200);
        assertThat(brand.get(path + "/hold").text("decision/reason")).isEqualTo("Our mistake");
        assertThat(brand.get(path + "/hold").text("appeal/message")).isEqualTo("It is ours");

        String second = block("link", url, "Second");
        assertNoCase(path);
        assertThat(appeal(path).text("appealPending")).isEqualTo("true");
        lift(second);
        assertNoCase(path);
    }

    @Test
    void aSecondNoticeStartsANewCase() {
        String review = open(url).text("id");
        decide(operator, review, "suspicious", "First").expect(200);
        appeal(path);
        decide(operator, review, "clear", "Fine").expect(200);
        decide(operator, review, "suspicious", "Second").expect(200);

        assertThat(brand.get(path + "/hold").json().get("appeal").isNull()).isTrue();
    }

    @Test
    void anAppealStopsWaitingWhenItsHoldEndsInAnyWay() {
        for (String scope : List.of("link", "host")) {
            String block = block(scope, scope.equals("link") ? url : host, "Spam");
            assertNoCase(path);
            appeal(path);
            assertThat(queue().each("appealPending")).containsExactly("true");
            lift(block);
            assertNoCase(path);
            assertThat(queue().each("id")).isEmpty();
        }

        block("host", host, "Spam");
        appeal(path);
        brand.patch(path, Map.of("destination", "https://example.com/")).expect(200);
        assertThat(queue().each("id")).isEmpty();
        assertThat(operator.get("/v1/admin/reviews?state=closed&q=" + host).each("id"))
                .hasSize(1);
    }

    @Test
    void reportsStillWaitWhenAnAppealEnds() {
        String block = block("link", url, "Spam");
        appeal(path);
        waypost.viewer().post("/v1/reports", Map.of("shortUrl", url)).expect(202);
        lift(block);

        assertThat(queue().each("appealPending")).containsExactly("false");
    }

    @Test
    void aCampaignAppealsEvenWithNoLinks() {
        String id = campaign();
        String campaign = "/v1/campaigns/" + id;
        brand.post(campaign + "/appeal", Map.of("message", "Early")).expect(409);
        block("campaign", id, "Spam");

        assertThat(appeal(campaign).text("appealPending")).isEqualTo("true");
        assertThat(queue().each("name")).containsExactly("Diwali");
        decide(operator, queue().text("items/0/id"), "suspicious", "Odd").expect(200);
        appeal(campaign);
        decide(operator, queue().text("items/0/id"), "clear", "Sorry").expect(200);
        assertThat(brand.get(campaign).text("state")).isEqualTo("active");
        assertThat(brand.get(campaign + "/hold").text("decision/reason")).isEqualTo("Sorry");
    }

    @Test
    void aBlockedBrandIsToldAndCanAppeal() {
        block("brand", brand.id(), "Fraud");
        assertThat(brand.get("/v1/me").text("brand/block")).isEqualTo("Fraud");
        assertThat(operator.get("/v1/admin/brands?q=" + host).each("state")).containsExactly("blocked");

        appeal("/v1/brand");
        assertThat(brand.get(path + "/hold").text("appealPending")).isEqualTo("true");
        String review = queue().text("items/0/id");
        decide(operator, review, "suspicious", "Odd").expect(422);
        decide(operator, review, "clear", "Sorry").expect(200);
        assertThat(brand.get("/v1/brand").text("state")).isEqualTo("active");
        assertThat(brand.get("/v1/brand/hold").text("decision/reason")).isEqualTo("Sorry");
    }
}
