package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A recipient keeps one variant, whatever the device and whatever becomes of the split. */
class CampaignVariantsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final int RECIPIENTS = 40;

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

    private static Map<String, Object> variant(String name, int weight) {
        return Map.of(
                "name", name, "weight", weight, "destination", "https://shop.example/" + name + "?c={customer_id}");
    }

    private Answer split(String first, int weight, String second) {
        return edit(Map.of("split", List.of(variant(first, weight), variant(second, 50))));
    }

    private List<String> recipients() {
        return IntStream.range(0, RECIPIENTS).mapToObj(_ -> personal("7")).toList();
    }

    /** Each tap comes from another address. */
    private static List<String> pagesOf(List<String> codes) {
        return codes.stream()
                .map(code -> waypost.tap(code).location().replaceAll(".*/|\\?c=7", ""))
                .toList();
    }

    @ParameterizedTest(name = "links made before the split: {0}")
    @CsvSource({"true", "false"})
    void nothingMovesARecipientToAnotherVariant(boolean linksFirst) {
        if (!linksFirst) {
            assertThat(split("a", 50, "b").warnings()).isEmpty();
        }
        List<String> codes = recipients();
        if (linksFirst) {
            assertThat(split("a", 50, "b").warnings()).contains("variants_not_in_results");
        }
        List<String> pages = pagesOf(codes);
        assertThat(pages).containsOnly("a", "b");
        assertThat(codes.stream().map(code -> brand.get("/v1/links/" + code).text("variant")))
                .isEqualTo(pages);

        assertThat(split("a", 5000, "b").warnings()).contains("variants_kept");
        assertThat(pagesOf(codes)).isEqualTo(pages);

        assertThat(split("a", 50, "c").warnings()).containsExactly("variant_removed", "variants_kept");
        assertThat(pagesOf(codes))
                .isEqualTo(pages.stream().map(page -> page.replace("b", "sale")).toList());

        assertThat(edit("{\"split\": null}").warnings()).containsExactly("variant_removed");
        assertThat(pagesOf(codes)).containsOnly("sale");

        split("b", 50, "a");
        assertThat(pagesOf(codes)).isEqualTo(pages);
    }

    @Test
    void aSplitThatNoLinkSawLeavesNoTrace() {
        split("x", 50, "y");
        edit("{\"split\": []}");
        List<String> codes = recipients();

        assertThat(split("a", 50, "b").warnings()).doesNotContain("variant_removed");
        assertThat(pagesOf(codes)).containsOnly("a", "b");
    }

    @Test
    void theLinkItsHistoryExplainAndTheReportAgreeWithTheTap() {
        String code = personal("7");
        split("a", 50, "b");
        String location = waypost.tap(code).location();
        waypost.drain();

        Answer link = brand.get("/v1/links/" + code);
        assertThat(link.text("destination"))
                .isEqualTo(location)
                .isEqualTo("https://shop.example/" + link.text("variant") + "?c=7");
        assertThat(brand.get("/v1/explain?url=" + code).text("destination")).isEqualTo(location);
        assertThat(brand.get("/v1/links/" + code + "/history").each("destination"))
                .containsExactly(location, "https://shop.example/sale?c=7");
        assertThat(brand.get("/v1/links/" + code + "/stats?groupBy=variant").text("groups/0/key"))
                .isEqualTo(link.text("variant"));
    }

    @Test
    void repointingUnderASplitSaysThatNoTapFollows() {
        split("a", 50, "b");

        assertThat(edit(Map.of("destination", "https://shop.example/new?c={customer_id}"))
                        .text("warnings/0/detail"))
                .startsWith("The new destination gets no taps");
    }

    @Test
    void aPersonalLinksOwnSplitIsFilledAndSetsItApart() {
        String code = personal("7");
        brand.patch("/v1/links/" + code, Map.of("split", List.of(variant("x", 1), variant("y", 1))))
                .expect(200);

        assertThat(split("a", 50, "b").warnings()).contains("links_keep_routing");
        assertThat(pagesOf(Collections.nCopies(RECIPIENTS, code))).containsOnly("x", "y");
    }
}
