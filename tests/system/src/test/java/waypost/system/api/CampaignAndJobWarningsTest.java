package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** An answer about a campaign or a job says what was guessed or ignored, and which links will not follow. */
class CampaignAndJobWarningsTest {
    private static final Map<String, String> REPOINT = Map.of("destination", "https://shop.example/new");
    private static final Map<String, String> EXTEND = Map.of("expiresAt", "2090-01-01T00:00:00Z");
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();

    @Test
    void aPastExpiryWarnsAndADryRunChangesNothing() {
        Map<String, String> past = Map.of("expiresAt", "2020-01-01T00:00:00Z");

        assertThat(brand.patch(campaign + "?dryRun=true", past).warnings()).containsExactly("expiry_passed");
        assertThat(brand.get(campaign).text("state")).isEqualTo("active");
        assertThat(brand.patch(campaign, past).warnings()).containsExactly("expiry_passed");
        assertThat(brand.post(campaign + "/reactivate").warnings()).containsExactly("expired");
    }

    @Test
    void aNewCampaignCanBeCheckedFirst() {
        Answer preview = brand.post(
                "/v1/campaigns?dryRun=true",
                Map.of(
                        "name",
                        "Late",
                        "destination",
                        "https://hello/{id}",
                        "sendAt",
                        "2090-01-01T00:00:00Z",
                        "expiresAt",
                        "2080-01-01T00:00:00Z"));

        assertThat(preview.warnings()).containsExactly("host_without_dot", "expires_before_send");
        assertThat(brand.get("/v1/campaigns").each("name")).containsExactly("Sale");
    }

    @Test
    void anEditSaysThatLinksWhichWereSetApartDoNotFollowIt() {
        String url = Uploads.column(
                        uploads.result(uploads.run(campaign + "/jobs", Map.of(), Uploads.customers(2))), "short_url")
                .getFirst();
        String link = "/v1/links" + url.substring(url.lastIndexOf('/'));
        assertThat(brand.patch(campaign + "?dryRun=true", REPOINT).warnings()).isEmpty();
        assertThat(brand.patch(campaign + "?dryRun=true", EXTEND).warnings()).isEmpty();

        brand.patch(link, Map.of("destination", "https://shop.example/own")).expect(200);
        brand.create(Map.of(
                "campaignId",
                brand.get(campaign).text("id"),
                "values",
                Map.of("customer_id", "1"),
                "expiresAt",
                "2080-01-01T00:00:00Z"));

        assertThat(brand.patch(campaign, Map.of("name", "Autumn")).warnings()).isEmpty();
        assertThat(brand.patch(campaign, REPOINT).warnings()).containsExactly("links_keep_destination");
        assertThat(brand.patch(campaign, EXTEND).warnings()).containsExactly("links_keep_expiry");
    }

    @Test
    void tooManyLinksToCheckIsToldApartFromLinksThatWereFound() {
        brand.post(
                        "/v1/links/batch",
                        Map.of("links", Collections.nCopies(501, Map.of("destination", "https://example.com/"))))
                .expect(200);
        assertThat(brand.patch(campaign, REPOINT).warnings()).containsExactly("links_unchecked");

        uploads.run(campaign + "/jobs", Map.of(), "customer_id,destination\n1,https://shop.example/own\n");

        assertThat(brand.patch(campaign, Map.of("destination", "https://shop.example/newer"))
                        .warnings())
                .containsExactly("links_keep_destination");
        assertThat(brand.patch(campaign, EXTEND).warnings()).containsExactly("links_unchecked");
    }

    @Test
    void aFilesOwnDestinationsAreSaidToReplaceTheCampaigns() {
        Answer job = uploads.run(
                campaign + "/jobs", Map.of(), "customer_id,destination\n1,https://shop.example/a\n2,https://hello\n");

        assertThat(job.warnings()).containsExactly("own_destinations", "host_without_dot");
        assertThat(job.text("warnings/0/detail")).startsWith("In 2 rows");
        assertThat(brand.patch(campaign, REPOINT).warnings()).containsExactly("links_keep_destination");
    }

    @Test
    void onlyAnEncodingThatWasGuessedAndMattersIsMentioned() {
        String jobs = campaign + "/jobs";
        String accented = "customer_id,name\n1,Zoë Müller\n2,José\n";
        byte[] western = accented.getBytes(Charset.forName("windows-1252"));

        assertThat(uploads.run(jobs, Map.of(), western).warnings()).containsExactly("encoding_guessed");
        assertThat(uploads.run(jobs, Map.of("encoding", "windows-1252"), western)
                        .warnings())
                .isEmpty();
        assertThat(uploads.run(jobs, Map.of(), accented).warnings()).isEmpty();
        assertThat(uploads.run(jobs, Map.of(), Uploads.customers(50)).warnings())
                .isEmpty();
    }

    @Test
    void aJobSaysThatItsCampaignIsStoppedAndAnOptionWasIgnored() {
        assertThat(brand.post(campaign + "/deactivate").text("stoppedBy/0")).isEqualTo("campaign");

        Answer job = uploads.run(campaign + "/jobs", Map.of("sheet", "Customers"), Uploads.customers(2));
        assertThat(job.warnings()).containsExactly("campaign_stopped", "option_ignored");

        brand.post(campaign + "/reactivate").expect(200);
        assertThat(brand.get("/v1/jobs/" + job.text("id")).warnings()).containsExactly("option_ignored");
    }

    @Test
    void anImportSaysWhatItsLinksLose() {
        String file = """
        short_url,destination,has_password,expires_at,campaign_id,external_id
        https://old.example/%s,https://example.com/,true,2020-01-01,cmp_1,order-7
        """.formatted(Tokens.random(12));

        assertThat(uploads.run("/v1/imports", Map.of("dryRun", true), file).warnings())
                .containsExactly("password_missing", "domain_replaced", "expiry_passed", "campaign_dropped");
    }
}
