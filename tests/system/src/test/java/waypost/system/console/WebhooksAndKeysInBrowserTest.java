package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;
import waypost.system.support.standin.Receiver;

@Tag("heavy")
class WebhooksAndKeysInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final String name = "Shop " + Tokens.random(8);
    private final BrandClient brand = waypost.newBrand(Map.of("name", name));

    @AutoClose
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AutoClose
    private final Receiver receiver = new Receiver();

    @AfterEach
    void freeThePort() {
        brand.get("/v1/webhooks").each("id").forEach(id -> brand.delete("/v1/webhooks/" + id));
    }

    @Test
    void aWebhookWhoseAnswerWasLostIsAddedOnceAndShowsItsSecret() {
        Runnable mend = tab.loseAnswers("POST", "/v1/webhooks");
        tab.open("Webhooks")
                .press("New webhook")
                .type("Address", receiver.url())
                .press("Add webhook")
                .shows("may have been made");
        mend.run();

        assertThat(tab.confirm("Add webhook").takeSecret("signing secret")).startsWith("whsec_");
        assertThat(brand.get("/v1/webhooks").each("id")).hasSize(1);
    }

    @Test
    void aWebhookIsNarrowedToAFolderAndACampaign() {
        String campaign = brand.post(
                        "/v1/campaigns", Map.of("name", "Diwali", "destination", "https://example.com/{id}"))
                .text("id");
        String path = addWebhook();

        openWebhook()
                .press("Edit")
                .tick("A link is deleted")
                .type("Only these folders", "Orders, Returns")
                .tick("Diwali")
                .confirm("Save changes")
                .shows("Only links in Orders or Returns, of 1 campaign.");

        assertThat(brand.get(path).body()).contains("link.deleted", campaign);
    }

    @Test
    void aKeyWhoseAnswerWasLostIsMadeOnceAndSaysThatNobodySawIt() {
        Runnable mend = tab.loseAnswers("POST", "/v1/keys");
        tab.open("Keys")
                .press("New key")
                .type("Name", "Gateway")
                .press("Make key")
                .shows("may have been made");
        mend.run();

        tab.confirm("Make key").shows("cannot be shown again. If nobody saw it, rotate it");
        assertThat(brand.get("/v1/keys").each("name")).containsOnlyOnce("Gateway");
    }

    @Test
    void aTestWhoseAnswerWasLostIsSentOnce() {
        addWebhook();
        Runnable mend = tab.loseAnswers("POST", "/ping");
        openWebhook().press("Send a test").shows("may have been made");
        mend.run();

        assertThat(tab.press("Send a test").row("A test")).containsText("Delivered");
        assertThat(receiver.messages()).hasSize(1);
    }

    @Test
    void revokingTheLastAdminKeySaysSoFirst() {
        tab.open("Keys").press("Revoke").shows("last working admin key");

        brand.get("/v1/me").expect(200);
    }

    @Test
    void aFailingWebhookSaysSoAndItsLogKeepsItsFilterAndLength() {
        String path = addWebhook();
        brand.post(path + "/ping").expect(202);
        waypost.drain();
        receiver.answerWith(500);
        for (int i = 0; i < 27; i++) {
            brand.post(path + "/ping").expect(202);
        }
        // Tests that meet another's turn wait a second for the next, which draining does not.
        Await.until(() -> brand.get(path + "/deliveries?state=pending").each("id"), List::isEmpty);

        assertThat(tab.open("Webhooks").row(receiver.url())).containsText("Failing");
        openWebhook().shows("Every attempt has failed");
        tab.page()
                .waitForResponse(answer -> answer.url().contains("state=failed"), () -> tab.choose("State", "Failed"));
        assertThat(tab.row("A test")).hasCount(25);
        assertThat(tab.press("Show more").row("A test")).hasCount(27);

        tab.button("Send again").last().click();

        tab.shows("Not delivered", "2 attempts");
        assertThat(tab.row("A test")).hasCount(27);
    }

    @Test
    void aDisabledWebhookSaysThatAMessageWaitsAndWhatADeletionDrops() {
        String path = addWebhook();
        receiver.answerWith(500);
        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of(
                                "scope",
                                "link",
                                "target",
                                brand.create(Map.of("destination", "https://example.com/"))
                                        .text("shortUrl"),
                                "reason",
                                "Phishing"))
                .expect(201);
        waypost.drain();
        brand.patch(path, Map.of("enabled", false)).expect(200);

        openWebhook().press("Send again").shows("Nothing is sent now, because this webhook is disabled");
        tab.press("Delete").shows("1 delivery is still waiting");
    }

    private String addWebhook() {
        return "/v1/webhooks/"
                + brand.post("/v1/webhooks", Map.of("url", receiver.url(), "events", List.of("link.blocked")))
                        .text("id");
    }

    private Tab openWebhook() {
        return tab.open("Webhooks").follow(receiver.url());
    }
}
