package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** From a stranger's report to the operator's decision and the owner's appeal. */
class ReviewsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final ApiClient operator = waypost.operator();

    private final BrandClient brand = waypost.newBrand();
    private final Answer link = brand.create(Map.of("destination", "https://example.com/login?a=<b>"));
    private final String path = "/v1/links/" + link.text("code");

    private static void report(ApiClient reporter, String shortUrl) {
        reporter.post(
                        "/v1/reports",
                        Map.of("shortUrl", shortUrl, "category", "phishing", "details", "Asked for my PIN"))
                .expect(202);
    }

    private List<JsonNode> queue() {
        return operator.get("/v1/admin/reviews?limit=1000")
                .field("items")
                .valueStream()
                .filter(review -> review.at("/link/brandId").asText().equals(brand.id()))
                .toList();
    }

    private Answer decide(String verdict) {
        Answer review = operator.post(
                        "/v1/admin/reviews/" + queue().getFirst().get("id").asText() + "/decision",
                        Map.of("verdict", verdict, "reason", "Copies a bank"))
                .expect(200);
        waypost.outlastCaches();
        return review;
    }

    @Test
    void reportsAreGroupedAndStopNothing() {
        ApiClient insistent = waypost.viewer();
        report(insistent, link.text("shortUrl"));
        report(insistent, link.text("shortUrl"));
        report(waypost.viewer(), "localhost/" + link.text("code") + ".");
        report(waypost.viewer(), "localhost/n0tHere");

        assertThat(queue())
                .singleElement()
                .satisfies(
                        review -> assertThat(review.get("reportCount").asInt()).isEqualTo(2));
        waypost.tap(link.text("code")).expect(302);
        assertThat(brand.get("/v1/audit").body() + brand.get(path + "/hold").body())
                .doesNotContain("PIN");
    }

    @Test
    void aCampaignsPersonalLinksShareOneReviewAndOneFate() {
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/{id}"))
                .text("id");
        List<String> urls = Stream.of("1", "2", "3")
                .map(id -> brand.create(Map.of("campaignId", campaign, "values", Map.of("id", id)))
                        .text("shortUrl"))
                .toList();
        report(waypost.viewer(), urls.get(0));
        report(waypost.viewer(), urls.get(1));

        assertThat(queue()).hasSize(1);
        assertThat(decide("block").text("scope")).isEqualTo("campaign");
        waypost.tap(urls.get(2)).expect(403);
    }

    @Test
    void aSuspiciousLinkShowsItsDestinationAndAsksFirst() {
        report(waypost.viewer(), link.text("shortUrl"));
        decide("suspicious");
        assertThat(brand.post(path + "/reactivate").text("state")).isEqualTo("suspicious");

        Answer notice = waypost.tap(link.text("code")).expect(200);

        assertThat(notice.state()).isEqualTo("suspicious");
        assertThat(notice.body()).contains("https://example.com/login?a=&lt;b&gt;", "Copies a bank");
        assertThat(waypost.viewer()
                        .submit("/" + link.text("code"), "")
                        .expect(303)
                        .location())
                .isEqualTo(link.text("destination"));
        assertThat(queue()).isEmpty();
    }

    @Test
    void anAppealReopensTheReviewAndEveryStepIsAudited() {
        brand.post(path + "/appeal", Map.of("message", "Nothing is wrong")).expect(409);
        operator.post("/v1/admin/reviews", Map.of("shortUrl", link.text("shortUrl")))
                .expect(201);
        decide("block");
        waypost.tap(link.text("code")).expect(403);

        assertThat(brand.post(path + "/appeal", Map.of("message", "It is our own login page."))
                        .expect(202)
                        .text("appealPending"))
                .isEqualTo("true");
        assertThat(queue().getFirst().at("/appeal/message").asText()).contains("own login");
        String blockId = brand.get(path + "/hold").text("block/id");
        decide("clear");

        waypost.tap(link.text("code")).expect(302);
        assertThat(brand.get(path + "/hold").text("appealPending")).isEqualTo("false");
        assertThat(operator.get("/v1/admin/blocks").each("id")).doesNotContain(blockId);
        assertThat(brand.get("/v1/audit").each("action")).startsWith("link.cleared", "review.appealed", "link.blocked");
        assertThat(operator.get("/v1/admin/audit").each("action")).contains("review.opened", "review.decided");
    }

    @Test
    void theFormWorksWithoutScriptAndKeepsWhatWasTyped() {
        ApiClient reporter = waypost.viewer();
        assertThat(reporter.get("/v1/reports/new?shortUrl=%22%3E%3Cb%3E")
                        .expect(200)
                        .body())
                .contains("&quot;&gt;&lt;b&gt;")
                .doesNotContain("<script");

        assertThat(reporter.submit("/v1/reports", "shortUrl=%3C%3E&category=spam&details=My+story")
                        .expect(422)
                        .body())
                .contains("role=\"alert\"", "My story");
        reporter.submit(
                        "/v1/reports",
                        "category=spam&details=&shortUrl=" + Percent.encodeComponent(link.text("shortUrl")))
                .expect(202);
        assertThat(queue()).hasSize(1);
    }

    @Test
    void oneAddressCannotFloodTheQueue() {
        ApiClient flooder = waypost.viewer();

        assertThat(Stream.generate(() -> flooder.post("/v1/reports", Map.of("shortUrl", "localhost/n0tHere"))
                                .status())
                        .limit(41))
                .contains(202, 429);
        report(waypost.viewer(), link.text("shortUrl"));
    }
}
