package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** The operator learns what a block will do, and finds things by their names. */
class BlockPreviewsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final ApiClient operator = waypost.operator();
    private static final String BLOCKS = "/v1/admin/blocks";

    private final String word = "x" + Tokens.random(10).toLowerCase(Locale.ROOT);
    private final String host = word + ".example";
    private final BrandClient brand = waypost.newBrand(Map.of("name", "Tea " + word));

    private static Map<String, String> request(String scope, String target) {
        return Map.of("scope", scope, "target", target, "reason", "Spam");
    }

    private static Answer preview(String scope, String target) {
        return operator.post(BLOCKS + "?dryRun=true", request(scope, target)).expect(201);
    }

    private static String block(String scope, String target) {
        return operator.post(BLOCKS, request(scope, target)).expect(201).text("id");
    }

    @Test
    void aDryRunCountsLinksAndBlocksNothing() {
        String code = brand.shorten("https://" + host + "/a");
        brand.create(Map.of("destination", "https://www." + host + "/b", "fallback", "https://" + host + "/a"));
        brand.shorten("https://example.com/");
        brand.delete("/v1/links/" + brand.shorten("https://" + host + "/a"));
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://" + host + "/c"))
                .text("id");
        brand.create(Map.of("campaignId", campaign));

        assertThat(preview("host", host).text("warnings/0/detail")).contains(host, "at least 3 links");
        assertThat(preview("page", host + "/a").number("links")).isEqualTo(2);
        assertThat(preview("campaign", campaign).number("links")).isEqualTo(1);
        assertThat(preview("brand", brand.id()).number("links")).isEqualTo(4);
        assertThat(operator.get(BLOCKS + "?q=" + word).each("id")).isEmpty();
        waypost.tap(code).expect(302);
    }

    @Test
    void aHostsCountIsExactUntilACampaignLeadsThere() {
        brand.shorten("https://" + host + "/a");
        brand.shorten("https://www." + host + "/b");

        Answer exact = preview("host", host);
        assertThat(exact.text("warnings/0/detail")).endsWith("That is 2 links now.");
        assertThat(exact.text("atLeast")).isEqualTo("false");

        brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://" + host + "/c"))
                .expect(201);
        assertThat(preview("host", host).text("warnings/0/detail")).endsWith("That is at least 2 links now.");
    }

    @Test
    void aWholeSuffixIsCalledOneAndItsLinksAreCounted() {
        brand.shorten("https://one." + word + "/");
        brand.shorten("https://two." + word + "/");
        brand.shorten("https://" + word + ".co.uk/");

        assertThat(preview("host", word).text("warnings/0/detail")).contains("top-level name");
        assertThat(preview("host", word).number("links")).isEqualTo(2);
        assertThat(preview("host", "co.uk").text("warnings/0/detail")).contains("public suffix");
        assertThat(preview("host", "co.uk").number("links")).isPositive();
    }

    @Test
    void aReasonIsCorrectedAndARepeatDoesNotUndoThat() {
        String code = brand.shorten("https://" + host + "/");
        ApiClient once = operator.with("idempotency-key", word);
        String id = once.post(BLOCKS, request("host", host)).expect(201).text("id");
        assertThat(operator.post(BLOCKS, request("host", host)).expect(409).text("detail"))
                .contains("Spam")
                .doesNotContain("blk_");
        assertThat(preview("host", host).text("id")).isEqualTo(id);

        operator.patch(BLOCKS + "/" + id, Map.of("reason", "Malware")).expect(200);
        assertThat(once.post(BLOCKS, request("host", host)).expect(201).text("reason"))
                .isEqualTo("Malware");
        waypost.outlastCaches();
        assertThat(waypost.tap(code).expect(403).body()).contains("Malware");
    }

    @Test
    void liftingSaysWhatStillStopsTheLinks() {
        String url =
                brand.create(Map.of("destination", "https://www." + host + "/")).text("shortUrl");
        String onLink = block("link", url);
        String onSite = block("host", host);
        String onWww = block("host", "www." + host);

        assertThat(operator.post(BLOCKS + "/" + onLink + "/lift?dryRun=true").field("warnings"))
                .hasSize(2);
        assertThat(operator.post(BLOCKS + "/" + onWww + "/lift").text("warnings/0/detail"))
                .contains("the host " + host);
        assertThat(operator.post(BLOCKS + "/" + onSite + "/lift").text("warnings/0/detail"))
                .contains("at least 1 link ");
        assertThat(operator.post(BLOCKS + "/" + onLink + "/lift").expect(200).field("warnings"))
                .isEmpty();
        waypost.outlastCaches();
        waypost.tap(url).expect(302);
    }

    @Test
    void aCampaignsCountHasItsLinksWithTheirOwnDestination() {
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/"))
                .text("id");
        brand.create(Map.of("campaignId", campaign));
        brand.create(Map.of("campaignId", campaign, "destination", "https://example.com/own"));
        brand.shorten("https://example.com/other");

        assertThat(preview("campaign", campaign).text("links")).isEqualTo("2");
    }

    @Test
    void campaignsAndBrandsAreBlockedAndFoundByName() {
        String campaign = brand.post(
                        "/v1/campaigns", Map.of("name", "Holi " + word, "destination", "https://example.com/"))
                .text("id");
        String member = brand.create(Map.of("campaignId", campaign)).text("shortUrl");
        assertThat(preview("campaign", member).text("target")).isEqualTo(campaign);
        assertThat(operator.get("/v1/admin/brands/" + brand.id() + "/campaigns?q=holi")
                        .each("id"))
                .containsExactly(campaign);

        operator.post(
                        BLOCKS,
                        Map.of("scope", "campaign", "target", "holi " + word, "brand", "TEA " + word, "reason", "Spam"))
                .expect(201);
        block("brand", "Tea " + word);
        assertThat(operator.get(BLOCKS + "?q=" + word).each("name"))
                .containsExactlyInAnyOrder("Tea " + word, "Holi " + word);
        assertThat(operator.get(BLOCKS + "?q=" + word + "+HOLI").each("target")).containsExactly(campaign);

        waypost.newBrand(Map.of("name", "Tea " + word));
        assertThat(operator.post(BLOCKS, request("brand", "Tea " + word))
                        .expect(422)
                        .text("code"))
                .isEqualTo("ambiguous_name");
    }
}
