package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** The audit log says who changed what by name, and shows each reader only what is theirs to read. */
class ActivityTest {
    private final Waypost waypost = Waypost.shared();
    private final String name = "Shop " + Tokens.random(8);
    private final BrandClient brand = waypost.newBrand(Map.of("name", name));
    private final ApiClient viewer = waypost.withKey(
            brand.post("/v1/keys", Map.of("role", "viewer", "name", "Reports")).text("apiKey"));

    @Test
    void aViewerLearnsThatAWebhookWasAddedAndByWhomButNothingOfIt() {
        String url = "https://hooks.example/in?token=hush";
        brand.post("/v1/webhooks", Map.of("url", url, "enabled", false)).expect(201);

        JsonNode cut = entry(viewer.get("/v1/audit"), "webhook.created");
        JsonNode whole = entry(brand.get("/v1/audit"), "webhook.created");

        assertThat(cut.path("keyName").asText()).isEqualTo("First key");
        assertThat(cut.path("withheld").asBoolean()).isTrue();
        assertThat(cut.toString()).doesNotContain("hooks.example");
        assertThat(whole.at("/after/url").asText()).isEqualTo(url);
        assertThat(whole.path("withheld").asBoolean()).isFalse();
    }

    @Test
    void campaignsJobsKeysAndReviewsGoByTheirNames() {
        String campaign = new Uploads(brand, waypost.anonymous()).campaign();
        brand.post(campaign + "/jobs").expect(201);
        Answer link = brand.create(Map.of("destination", "https://example.com/"));
        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of("scope", "link", "target", link.text("shortUrl"), "reason", "Phishing"))
                .expect(201);
        brand.post("/v1/links/" + link.text("code") + "/appeal", Map.of("message", "It is our shop"));

        Answer log = viewer.get("/v1/audit").expect(200);

        assertThat(log.each("subjectName")).contains(name, "Reports", "Sale", "File of recipients for Sale");
        assertThat(entry(log, "review.appealed").path("subjectName").asText()).isEqualTo(link.text("shortUrl"));
        JsonNode job = entry(log, "job.created");
        assertThat(job.path("names").path(job.at("/after/campaignId").asText()).asText())
                .isEqualTo("Sale");
    }

    @Test
    void aLinksHistoryNamesItsKeysToAViewer() {
        String link = "/v1/links/" + brand.shorten("https://example.com/");
        String key =
                brand.post("/v1/keys", Map.of("role", "editor", "name", "Asha")).text("apiKey");
        waypost.withKey(key).patch(link, Map.of("title", "Sale")).expect(200);

        assertThat(viewer.get(link + "/history").each("keyName")).containsExactly("Asha", "First key");
    }

    @Test
    void theCommandLinePrintsNamesAndFindsAKeyByItsName() {
        new Uploads(brand, waypost.anonymous()).campaign();

        assertThat(Shell.of(waypost, brand.key()).ok("brand audit").out())
                .containsPattern("campaign.created +cmp_\\w+ +key_\\w+ +Sale +First key");
        assertThat(Shell.of(waypost, waypost.operatorKey())
                        .ok("admin audit --brand", name, "--key", "First key")
                        .out())
                .contains("campaign.created")
                .doesNotContain("brand.created");
    }

    private static JsonNode entry(Answer log, String action) {
        return log.field("items")
                .valueStream()
                .filter(entry -> entry.path("action").asText().equals(action))
                .findFirst()
                .orElseThrow();
    }
}
