package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** A report is thanked for only if it is kept, and what it was about cannot be edited away. */
class ReportingTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();
    private final Answer link =
            brand.create(Map.of("destination", "https://example.com/login", "fallback", "https://example.com/late"));
    private final String code = link.text("code");

    private static Answer report(ApiClient reporter, String text, String details) {
        return reporter.post("/v1/reports", Map.of("shortUrl", text, "details", details))
                .expect(202);
    }

    private Answer review() {
        Answer found = waypost.operator().get("/v1/admin/reviews?q=" + code);
        assertThat(found.each("id")).hasSize(1);
        return waypost.operator().get("/v1/admin/reviews/" + found.text("items/0/id"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Claim your prize http://localhost/CODE now!", "CODE"})
    void theLinkIsFoundInAMessageOrByItsCode(String text) {
        String pasted = text.replace("CODE", code);
        waypost.viewer()
                .submit("/v1/reports", "details=My+PIN&shortUrl=" + Percent.encodeComponent(pasted))
                .expect(202);

        assertThat(review().text("reports/0/details")).isEqualTo("My PIN");
        assertThat(review().json().at("/reports/0/message").textValue()).isEqualTo(pasted.equals(code) ? null : pasted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Claim your prize", "localhost/n0tHere", "n0tHere"})
    void aReportThatNamesNoLinkIsAskedForAgain(String text) {
        assertThat(waypost.viewer()
                        .submit(
                                "/v1/reports",
                                "category=spam&details=My+story&shortUrl=" + Percent.encodeComponent(text))
                        .expect(422)
                        .body())
                .contains("cannot find that link", "My story", text, "value=\"spam\" selected")
                .doesNotContain("Thank you");

        Answer receipt = report(waypost.viewer(), text, "My story");
        assertThat(receipt.text("received")).isEqualTo("false");
        assertThat(receipt.text("warnings/0/code")).isEqualTo("link_not_found");
    }

    @Test
    void newDetailsFromOneAddressAreKeptThoughItCountsOnce() {
        ApiClient reporter = waypost.viewer();
        List.of("First", "First", "Second").forEach(details -> report(reporter, code, details));

        assertThat(review().number("reportCount")).isEqualTo(1);
        assertThat(review().field("reports").findValuesAsText("details")).containsExactly("Second", "First");
    }

    @Test
    void neitherAnEditNorAFloodHidesWhereTheLinkLed() {
        report(waypost.viewer(), code, "Asked for my PIN");
        brand.patch("/v1/links/" + code, Map.of("destination", "https://example.com/harmless"))
                .expect(200);
        IntStream.range(0, 25).forEach(i -> report(waypost.viewer(), code, "All is well " + i));

        Answer review = review();
        assertThat(review.field("reports")).hasSize(20);
        assertThat(review.field("reports/19/destinations"))
                .map(JsonNode::asText)
                .containsExactly("https://example.com/login", "https://example.com/late");
        assertThat(review.field("formerDestinations"))
                .map(JsonNode::asText)
                .containsExactly("https://example.com/login");
        assertThat(review.text("destinations/0")).isEqualTo("https://example.com/harmless");
    }

    @Test
    void theLongestReportsOfTheLongestDestinationsFitAReview() {
        List<Map<String, Object>> rules = IntStream.range(0, 12)
                .mapToObj(i -> Map.<String, Object>of(
                        "countries", List.of("IN"), "destination", "https://example.com/" + i + "a".repeat(4000)))
                .toList();
        brand.patch("/v1/links/" + code, Map.of("rules", rules)).expect(200);
        IntStream.range(0, 20)
                .forEach(i ->
                        report(waypost.viewer(), link.text("shortUrl") + " " + "🎁".repeat(600), "🎁".repeat(2000)));

        Answer review = review();
        assertThat(review.number("reportCount")).isEqualTo(20);
        assertThat(review.field("reports").size()).isBetween(5, 19);
        assertThat(review.field("reports/0/destinations")).hasSize(14);
        assertThat(review.field("formerDestinations")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "hi"})
    void aViewersPageLeadsToTheFormWithItsLinkFilledIn(String language) {
        brand.patch("/v1/links/" + code, Map.of("password", "open sesame")).expect(200);
        ApiClient viewer = waypost.viewer().with("accept-language", language);

        Matcher anchor = Pattern.compile("<a href=\"([^\"]+)\"")
                .matcher(viewer.get("/" + code).expect(200).body());
        assertThat(anchor.find()).isTrue();
        URI form = URI.create(anchor.group(1).replace("&amp;", "&"));
        assertThat(form.getPort()).isEqualTo(waypost.url().getPort());
        assertThat(viewer.get(form.getRawPath() + "?" + form.getRawQuery())
                        .expect(200)
                        .body())
                .contains(
                        "<html lang=\"" + language + "\"",
                        "value=\"" + waypost.url().getHost() + "/" + code + "\"");
        assertThat(viewer.submit("/v1/reports", "lang=" + language + "&shortUrl=localhost/" + code)
                        .expect(202)
                        .body())
                .contains(language.equals("en") ? "Thank you" : "धन्यवाद");
        assertThat(viewer.get("/n0tHere").expect(404).body()).doesNotContain("<a ");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9})
    void aMessageWithADecoyIsAskedForAgain(int missingLinks) {
        String decoy = waypost.newBrand().shorten("https://example.com/innocent");
        String text = IntStream.range(0, missingLinks)
                        .mapToObj(i -> "localhost/n0tHere" + i + " ")
                        .collect(Collectors.joining())
                + "See localhost/" + decoy + " or localhost/" + code;

        assertThat(waypost.viewer()
                        .submit("/v1/reports", "details=My+story&shortUrl=" + Percent.encodeComponent(text))
                        .expect(422)
                        .body())
                .contains("more than one link", "My story", text);
        Answer receipt = report(waypost.viewer(), text, "My story");
        assertThat(receipt.text("received")).isEqualTo("false");
        assertThat(receipt.text("warnings/0/code")).isEqualTo("several_links");
        assertThat(waypost.operator().get("/v1/admin/reviews?q=" + decoy).each("id"))
                .isEmpty();
    }

    @Test
    void aLinkThatIsRepeatedOrBesideOtherSitesIsStillOne() {
        report(waypost.viewer(), "localhost/%s, example.com/terms or localhost/%s?again".formatted(code, code), "Spam");

        assertThat(review().number("reportCount")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CODE", "See localhost/CODE now"})
    void theOperatorActsOnlyOnAWholeShortLink(String text) {
        String pasted = text.replace("CODE", code);

        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "link", "target", pasted, "reason", "Spam"))
                .expect(404);
        waypost.operator().post("/v1/admin/reviews", Map.of("shortUrl", pasted)).expect(404);
    }
}
