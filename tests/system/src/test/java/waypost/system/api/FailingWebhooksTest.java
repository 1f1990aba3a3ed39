package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;
import waypost.system.support.standin.Receiver;

/** What Waypost says of a webhook whose messages do not arrive. */
class FailingWebhooksTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Shell shell = Shell.of(waypost, brand.key());

    @AutoClose
    private final Receiver receiver = new Receiver();

    private final String id = brand.post(
                    "/v1/webhooks", Map.of("url", receiver.url(), "events", List.of("link.blocked")))
            .text("id");
    private final String path = "/v1/webhooks/" + id;

    @AfterEach
    void freeThePort() {
        brand.delete(path);
    }

    @Test
    void aWebhookIsFailingUntilAMessageArrives() {
        ping(500);
        String since = brand.get(path).text("failing/since");
        ping(403);
        brand.patch(path, Map.of("description", "Orders")).expect(200);

        assertThat(brand.get("/v1/webhooks").text("items/0/failing/since")).isEqualTo(since);
        assertThat(shell.ok("webhooks list").out()).contains("FAILING", "The receiver answered 403.");

        ping(204);
        assertThat(brand.get(path).field("failing").isNull()).isTrue();
    }

    @Test
    void aNewAddressStartsAfresh() {
        ping(500);

        assertThat(brand.patch(path, Map.of("url", receiver.url() + "/new"))
                        .field("failing")
                        .isNull())
                .isTrue();
    }

    @Test
    void theLogIsFilteredByStatePageByPage() {
        String first = ping(500);
        String delivered = ping(204);
        String last = ping(500);

        Answer page = brand.get(path + "/deliveries?state=failed&limit=1").expect(200);

        assertThat(page.each("id")).containsExactly(last);
        assertThat(brand.get(path + "/deliveries?state=failed&cursor=" + page.text("nextCursor"))
                        .each("id"))
                .containsExactly(first);
        assertThat(shell.ok("webhooks deliveries --state delivered", id).out())
                .contains(delivered)
                .doesNotContain(first, last);
        brand.get(path + "/deliveries?state=lost").expect(422);
    }

    @Test
    void aDisabledWebhookSaysThatARetryWaitsAndSendsATest() {
        String delivery = failAnEvent();
        brand.patch(path, Map.of("enabled", false)).expect(200);

        assertThat(brand.post(path + "/deliveries/" + delivery + "/retry")
                        .expect(202)
                        .text("warnings/0/code"))
                .isEqualTo("delivery_waits");
        assertThat(shell.ok("webhooks retry", id, delivery).out()).doesNotContain("Queued");
        waypost.drain();
        assertThat(receiver.messages()).hasSize(1);

        assertThat(brand.post(path + "/ping").expect(202).text("warnings/0/code"))
                .isEqualTo("webhook_disabled");
        waypost.drain();
        assertThat(receiver.messages()).hasSize(2);
    }

    @Test
    void aDeletionSaysWhatIsLeftUnsent() {
        assertThat(brand.get(path + "/removal").field("warnings")).isEmpty();
        failAnEvent();

        assertThat(brand.get(path + "/removal").number("pendingDeliveries")).isEqualTo(1);
        assertThat(shell.ok("webhooks remove", id).err()).contains("1 delivery is still waiting");
    }

    private String ping(int status) {
        receiver.answerWith(status);
        String delivery = brand.post(path + "/ping").expect(202).text("id");
        waypost.drain();
        return delivery;
    }

    private String failAnEvent() {
        receiver.answerWith(500);
        String link =
                brand.create(Map.of("destination", "https://example.com/")).text("shortUrl");
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "link", "target", link, "reason", "Phishing"))
                .expect(201);
        waypost.drain();
        return brand.get(path + "/deliveries?state=pending").text("items/0/id");
    }
}
