package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** How many of a campaign's recipients tapped. */
class ClickRatesTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();
    private final String campaignId = campaign.substring(campaign.lastIndexOf('/') + 1);

    @Test
    void aPersonCountsOnceAndABotNotAtAll() {
        List<String> links = makeLinks(3);
        makeLinks(2);
        uploads.run(campaign + "/jobs", Map.of("dryRun", true), customers(7));
        Stream.of(links.get(0), links.get(0), links.get(1)).forEach(waypost::tap);
        waypost.viewer().with("user-agent", Waypost.LINK_PREVIEW).get(links.get(2));
        waypost.drain();

        assertEverywhere("5 2 0.4");
        assertThat(brand.get(campaign + "/stats?groupBy=variant&format=csv").body())
                .isEqualTo("variant,clicks,recipients,tapped,click_rate\nnone,3,5,2,0.4\n");
        assertThat(rate(brand.get("/v1/campaigns?rates=false").field("items/0")))
                .isEqualTo("null null null");
    }

    @Test
    void aCampaignWithoutRecipientsHasNoRate() {
        assertEverywhere("0 0 null");
    }

    @Test
    void singleLinksAreRecipientsToo() {
        List<String> ofJob = makeLinks(1);
        Map<String, ?> personal = Map.of("campaignId", campaignId, "values", Map.of("customer_id", "C9"));
        Map<String, ?> elsewhere = Map.of("campaignId", campaignId, "destination", "https://shop.example/vip");
        waypost.tap(brand.create(personal).text("code"));
        waypost.tap(brand.create(elsewhere).text("code"));
        brand.create(elsewhere);
        // Neither an edit nor another destination makes a second recipient of a link.
        brand.patch("/v1/links/" + brand.create(personal).text("code"), Map.of("destination", "https://shop.example/"))
                .expect(200);
        brand.patch("/v1/links/" + ofJob.getFirst().replaceAll(".*/", ""), Map.of("title", "Ann"))
                .expect(200);
        waypost.drain();

        assertEverywhere("5 2 0.4");
    }

    @Test
    void exactFiguresFollowNewTapsAndNewRecipients() {
        List<String> links = makeLinks(2);
        assertEverywhere("2 0 0.0");
        waypost.tap(links.getFirst());
        waypost.drain();
        assertEverywhere("2 1 0.5");
        makeLinks(2);
        assertEverywhere("4 1 0.25");
    }

    @Test
    void aRangeNarrowsWhoTappedButNotTheRecipients() {
        List<String> links = makeLinks(4);
        waypost.tap(links.get(0));
        waypost.drain();
        waypost.clock().advance(Duration.ofMinutes(2));
        String from = "/stats?exact=true&from=" + waypost.clock().instant();
        waypost.tap(links.get(1));
        waypost.drain();

        assertThat(rate(brand.get(campaign + from).expect(200).json())).isEqualTo("4 1 0.25");
        assertEverywhere("4 2 0.5");
    }

    @ParameterizedTest
    @CsvSource({"groupBy=segment:city, groupBy", "exact=yes, exact", "groupBy=segment:city&exact=false, exact"})
    void aBadQuestionNamesItsFault(String query, String field) {
        assertThat(brand.get(campaign + "/stats?" + query).expect(422).text("detail"))
                .startsWith(field + ":");
    }

    @Test
    void anotherBrandGetsNoStoredAnswer() {
        brand.get(campaign + "/stats?exact=true").expect(200);
        waypost.newBrand().get(campaign + "/stats?exact=true").expect(404);
    }

    private List<String> makeLinks(int rows) {
        return column(uploads.result(uploads.run(campaign + "/jobs", "{}", customers(rows))), "short_url");
    }

    /** The quick figures come first, since they give way to a stored answer. */
    private void assertEverywhere(String figures) {
        assertThat(rate(brand.get("/v1/campaigns").field("items/0"))).isEqualTo(figures);
        for (String path : List.of(campaign + "/stats", campaign + "/stats?exact=true", campaign)) {
            Answer answer = brand.get(path).expect(200);
            assertThat(rate(answer.json())).as(path).isEqualTo(figures);
            assertThat(answer.warnings()).as(path).isEmpty();
        }
    }

    private static String rate(JsonNode figures) {
        return figures.get("recipients") + " " + figures.get("tapped") + " " + figures.get("clickRate");
    }
}
