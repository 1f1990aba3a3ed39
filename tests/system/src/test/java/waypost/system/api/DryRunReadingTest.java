package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.Uploads.customers;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A dry run says what it made of each column, and where the first rows would lead. */
class DryRunReadingTest {
    private static final Map<String, Object> DRY_RUN = Map.of("dryRun", true);

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());

    @Test
    void itNamesEachColumnsUseAndTheFirstRowsFinalDestinations() {
        String jobs = jobsOf(
                Map.of("keyColumn", "phone", "segments", List.of("city", "tier"), "utm", Map.of("content", "{city}")));

        Answer job = uploads.run(
                jobs,
                Map.of("dryRun", true, "message", "Hi {name} {nmae}: {link}"),
                "Customer ID,Phone,Name,City,Notes,Site\nC 1,111,Anil,New Delhi,x,https://anil.example/\n,112,Zoë,Goa,y,\n");

        assertThat(job.field("columns")
                        .valueStream()
                        .map(column -> column.path("use").asText("-")))
                .containsExactly("{customer_id}", "key", "message", "{city}, segment", "-", "-");
        assertThat(job.text("sample/0/destination"))
                .isEqualTo("https://shop.example/sale?c=C%201&utm_content=New%20Delhi");
        assertThat(job.text("sample/1/error")).isEqualTo("customer_id: the cell is empty");
        assertThat(job.warnings())
                .containsExactlyInAnyOrder("segment_missing", "column_unused", "unknown_message_field");
        assertThat(job.field("warnings").toString()).contains("{nmae}", "tier", "Site");
    }

    @Test
    void theFirstRowsAreKeptFromViewersAndGoWithTheFiles() {
        String path = "/v1/jobs/"
                + uploads.run(jobsOf(Map.of()), DRY_RUN, customers(9)).text("id");
        ApiClient viewer = waypost.withKey(brand.post("/v1/keys", Map.of("name", "Analyst", "role", "viewer"))
                .text("apiKey"));

        assertThat(brand.get(path).field("sample")).hasSize(5);
        assertThat(viewer.get(path).body()).doesNotContain("c=C0");
        brand.delete(path + "/files").expect(204);
        assertThat(brand.get(path).body()).doesNotContain("c=C0");
    }

    @Test
    void withoutAKeyItProposesOneAndWarnsOfSecondLinks() {
        String jobs = jobsOf(Map.of());
        String file = customers(6) + "C0,09870000000\nC1,09879999999\n";

        Answer before = uploads.run(jobs, DRY_RUN, file);
        uploads.run(jobs, "{}", file);
        Answer after = uploads.run(jobs, DRY_RUN, customers(2));

        assertThat(before.text("proposedKey")).isEqualTo("Customer ID");
        assertThat(before.warnings()).containsExactlyInAnyOrder("repeated_rows", "repeated_people");
        assertThat(after.warnings()).containsExactly("campaign_has_links");
        assertThat(after.field("proposedKey").isNull()).isTrue();
    }

    @Test
    void theRealRunGivesTheVariantsThatWereShownAndItsDeletionTakesBothLists() {
        Answer dryRun = uploads.run(jobsOf(Map.of("split", Uploads.split(50, 50))), DRY_RUN, customers(30));
        String checked = "/v1/jobs/" + dryRun.text("id");
        String real =
                "/v1/jobs/" + brand.post(checked + "/run", "{}").expect(201).text("id");

        assertThat(column(uploads.result(uploads.awaitEnd(real)), "variant"))
                .isEqualTo(column(uploads.result(dryRun), "variant"));
        brand.delete(real + "/files").expect(204);
        assertThat(waypost.anonymous().get(dryRun.text("resultUrl")).status()).isIn(403, 404, 410);
    }

    @Test
    void aGuessedHeaderIsShownOnlyBesideTheResult() {
        Answer job = uploads.run(
                jobsOf(Map.of("destination", "https://shop.example/")), "{}", "Asha Rao,clinic\nRavi,garage\n");
        String path = "/v1/jobs/" + job.text("id");
        brand.delete(path + "/files").expect(204);

        assertThat(job.text("columns/0/name")).isEqualTo("Asha Rao");
        assertThat(brand.get(path).body() + brand.get("/v1/audit").expect(200).body())
                .doesNotContain("Asha");
    }

    @Test
    void aCheckSaysWhenTheCampaignHasChangedSince() {
        String campaign = "/v1/campaigns/" + uploads.campaignWith(Map.of());
        String checked = "/v1/jobs/"
                + uploads.run(campaign + "/jobs", DRY_RUN, customers(2)).text("id");

        brand.patch(campaign, Map.of("name", "Renamed")).expect(200);
        assertThat(brand.get(checked).warnings()).isEmpty();
        brand.patch(campaign, Map.of("utm", Map.of("content", "{city}"))).expect(200);
        assertThat(brand.get(checked).warnings()).containsExactly("campaign_changed");

        uploads.run(campaign + "/jobs", "{}", "customer_id,city\nC0,Goa\n");
        assertThat(brand.get(checked).warnings()).containsExactly("campaign_changed", "campaign_has_links");
    }

    @Test
    void theJobThatRunsAnOutdatedCheckSaysSo() {
        String campaign = "/v1/campaigns/" + uploads.campaignWith(Map.of());
        String checked = "/v1/jobs/"
                + uploads.run(campaign + "/jobs", DRY_RUN, customers(2)).text("id");
        uploads.run(campaign + "/jobs", "{}", customers(1));
        brand.patch(campaign, Map.of("destination", "https://shop.example/late/{customer_id}"))
                .expect(200);

        Answer job = uploads.awaitEnd(
                "/v1/jobs/" + brand.post(checked + "/run", "{}").expect(201).text("id"));

        assertThat(job.warnings()).containsExactly("campaign_changed", "campaign_has_links");
    }

    @Test
    void aValueThatMakesAnAddressOrTheUtmFieldsTooLongIsARowError() {
        String file =
                "customer_id,note\nC1,%s\nC2,%s\n%s,x\n".formatted("न".repeat(110), "न".repeat(114), "न".repeat(910));

        Answer job = uploads.run(jobsOf(Map.of("utm", Map.of("content", "{note}"))), DRY_RUN, file);

        assertThat(job.field("errors").findValuesAsText("row")).containsExactly("3", "4");
    }

    @Test
    void aSegmentHasAtMost200Values() {
        String jobs = jobsOf(Map.of("segments", List.of("phone")));

        assertThat(uploads.run(jobs, DRY_RUN, customers(200)).text("state")).isEqualTo("done");
        Answer refused = uploads.run(jobs, "{}", customers(201));
        assertThat(refused.text("problem/code")).isEqualTo("too_many_segment_values");
        assertThat(refused.number("created")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /sale               | url;https://shop.example/1;https://shop.example/2           | /1
            /sale               | name,link;Anil,https://shop.example/1                       | /1
            /sale?c={customer}  | customer,url;C1,https://shop.example/1                      | /sale?c=C1
            /sale?c={customer}  | customer,Destination;C1,Goa;C2,St.Moritz;C3,Paris           | /sale?c=C1
            /sale               | name,Destination;Anil,St.Moritz                             | /sale
            """)
    void aColumnOfUrlsGivesDestinationsAndAColumnOfPlacesDoesNot(String template, String lines, String firstRow) {
        Answer job = uploads.run(
                jobsOf(Map.of("destination", "https://shop.example" + template)), "{}", lines.replace(';', '\n'));

        assertThat(job.number("failed")).isZero();
        assertThat(waypost.tap(column(uploads.result(job), "short_url").getFirst())
                        .location())
                .isEqualTo("https://shop.example" + firstRow);
    }

    @Test
    void aRowWithItsOwnDestinationStillHasTheCampaignsUtmValues() {
        String jobs = jobsOf(Map.of("utm", Map.of("content", "{city}"), "split", Uploads.split(50, 50)));

        String result = uploads.result(uploads.run(jobs, "{}", "destination,city\nhttps://shop.example/own,Goa\n"));

        assertThat(waypost.tap(column(result, "short_url").getFirst()).location())
                .isEqualTo("https://shop.example/own?utm_content=Goa");
        assertThat(column(result, "variant")).containsExactly("");
    }

    private String jobsOf(Map<String, ?> settings) {
        return "/v1/campaigns/" + uploads.campaignWith(settings) + "/jobs";
    }
}
