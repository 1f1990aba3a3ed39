package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.release.ReleasedFiles.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.ApiClient;
import waypost.system.support.Await;
import waypost.system.support.Waypost;
import waypost.system.support.release.JsonChanges;
import waypost.system.support.release.RecordedAnswer;
import waypost.system.support.release.ReleasedFolder;
import waypost.system.support.release.ReleasedFolder.StoredItem;
import waypost.system.support.release.ReleasedSystem;
import waypost.system.support.standin.Receiver;

/**
 * This build takes over where the release stopped, and comes to the results that the release came to after the same
 * steps. Each test goes on from the one before it. The build runs it on both homes.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedWorkTest {
    private static Receiver receiver;
    private static ReleasedSystem system;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        receiver = new Receiver();
        system = new ReleasedSystem(folder);
        system.startWorkers(receiver);
    }

    @AfterAll
    static void close() {
        system.close();
        receiver.close();
    }

    @Test
    @Order(1)
    void waitingJobsTasksAndLogLinesAreFinished() throws IOException {
        RecordedAnswer.assertRepeatedAfterAClose(system, "after-waiting-work");
    }

    @Test
    @Order(2)
    void waitingEventsAreDeliveredUnderTheReleasedSecrets()
            throws EmptyWebhookSecretException, WebhookSigningException {
        // An event that met another's lease waits for the next turn, which a clock that stands still never brings.
        system.run("retry-webhooks");

        assertThat(receiver.messages())
                .extracting(message -> message.json().get("type").asText() + " "
                        + message.json().at("/data/code").asText())
                .contains(
                        "ping ",
                        "job.finished ",
                        "link.blocked blocked-last",
                        "link.blocked late-block",
                        "link.blocked listed-last",
                        "link.suspected suspicious");

        Receiver.Message ping = receiver.messages().stream()
                .filter(message -> message.json().get("type").asText().equals("ping"))
                .findFirst()
                .orElseThrow();
        long sentAt = Long.parseLong(ping.headers().get("webhook-timestamp"));
        for (String secret : List.of("webhookSecret", "webhookOldSecret")) {
            assertThat(ping.headers().get("webhook-signature").split(" "))
                    .contains(new Webhook(ReleasedSystem.key(secret)).sign(ping.id(), sentAt, ping.body()));
        }
    }

    @Test
    @Order(3)
    void newTapsCountOnTopOfTheReleasedOnes() throws IOException {
        ApiClient phone = system.anonymous().with("user-agent", Waypost.ANDROID).in("IN", "Pune");
        phone.from("192.0.2.33").get("https://go.example/summer-sale").expect(307);
        phone.from("198.51.100.1").get("https://go.example/summer-sale").expect(307);
        phone.from("198.51.100.2").get("https://go.example/cap-nearly").expect(302);
        phone.from("198.51.100.3").get("https://go.shop.example/SHOPIN/fCaKGno").expect(302);
        system.countTaps();
        system.clock().advance(Duration.ofMinutes(1));

        RecordedAnswer.assertRepeated(system, "after-new-taps");
    }

    @Test
    @Order(4)
    void aWebhookGetsTheClicksPastItsReleasedBookmark() {
        system.run("send-clicks");

        List<JsonNode> clicks = receiver.messages().stream()
                .flatMap(message -> message.json().at("/data/clicks").valueStream())
                .distinct()
                .toList();
        assertThat(clicks)
                .as("two taps from before the folder was opened, and the four new ones")
                .extracting(click -> click.get("code").asText())
                .containsExactlyInAnyOrder(
                        "was-edited", "Summer-Sale", "Summer-Sale", "Summer-Sale", "cap-nearly", "fCaKGno");
    }

    @Test
    @Order(5)
    void theOpenDayCloses() throws IOException {
        system.clock().set(Instant.parse("2025-03-06T03:00:00Z"));
        Await.until(
                () -> {
                    system.run("close-days");
                    return system.as("operator").get("/v1/admin/days/2025-03-04");
                },
                day -> day.text("state").equals("closed"));
        system.run("snapshot-links");

        RecordedAnswer.assertRepeatedAfterAClose(system, "after-close");
    }

    @Test
    @Order(6)
    void anEditStoresEveryOtherFieldUnderItsReleasedName() throws IOException {
        String campaign = "cmp_3s5SgiosZq8Lgn6Q";
        String webhook = "whk_DlQ6CsrCSNAs0k5z";
        String brand = "brd_mlxeZnQdSARekqZx";

        assertEditKeeps("link#~/summer-sale", "-", "/v1/links/summer-sale", "title");
        assertEditKeeps("link#~/with-password", "-", "/v1/links/with-password", "title");
        assertEditKeeps("link#~/with-sender", "-", "/v1/links/with-sender", "title");
        assertEditKeeps("link#~/cap-reached", "-", "/v1/links/cap-reached", "title");
        assertEditKeeps("link#~/is-blocked", "-", "/v1/links/is-blocked", "title");
        assertEditKeeps("link#~/suspicious", "-", "/v1/links/suspicious", "title");
        assertEditKeeps("link#go.shop.example/vip", "-", "/v1/links/vip?domain=go.shop.example", "title");
        assertEditKeeps("link#old.shop.example/off", "-", "/v1/links/off?domain=old.shop.example", "title");
        assertEditKeeps("campaign#" + campaign, "-", "/v1/campaigns/" + campaign, "name");
        assertEditKeeps("brand#" + brand, "-", "/v1/brand", "name");
        assertEditKeeps("webhooks#" + brand, webhook, "/v1/webhooks/" + webhook, "description", "url");
        assertEditKeeps("domain#go.shop.example", "brand#" + brand, "/v1/domains/go.shop.example", "robotsTxt");
    }

    private static void assertEditKeeps(String pk, String sk, String route, String field, String... editedEarlier)
            throws IOException {
        StoredItem item = ReleasedFolder.items().stream()
                .filter(stored ->
                        stored.text("pk").equals(pk) && stored.text("sk").equals(sk))
                .findFirst()
                .orElseThrow();
        system.as("shop").patch(route, Map.of(field, "A new text")).expect(200);

        JsonNode released = JSON.readTree(item.text("doc"));
        ((ObjectNode) released).remove(List.of("version", "changedAt"));
        released.findParents(field).forEach(parent -> ((ObjectNode) parent).put(field, "A new text"));
        for (String name : editedEarlier) {
            released.findParents(name).forEach(parent -> ((ObjectNode) parent).remove(name));
        }
        String stored = system.documentOf(item);
        assertThat(stored).contains("\"%s\":\"A new text\"".formatted(field));
        assertThat(JsonChanges.between(released, JSON.readTree(stored))).as(pk).isEmpty();
    }
}
