package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import waypost.management.webhook.BrandEvent;
import waypost.system.support.Answer;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.OpenApiCheck;
import waypost.system.support.Waypost;
import waypost.system.support.standin.Receiver;
import waypost.system.support.standin.Receiver.Message;

/** Each kind of message, from its cause to a receiver that checks it with the Standard Webhooks library. */
class WebhooksTest {
    /** Not the shared system, since a signature is good for five minutes and other tests move the shared clock. */
    @AutoClose
    private static final Waypost WAYPOST = Waypost.fresh();

    @AutoClose
    private final Receiver receiver = new Receiver();

    private final BrandClient brand = WAYPOST.newBrand();
    private final Answer made = brand.post("/v1/webhooks", Map.of("url", receiver.url() + "/in?token=1"))
            .expect(201);
    private final String path = "/v1/webhooks/" + made.text("id");

    @AfterEach
    void freeThePort() {
        brand.delete(path).expect(204);
    }

    @Test
    void aPingIsSignedAndLogged() {
        String id = brand.post(path + "/ping").expect(202).text("id");

        Message ping = receive("ping");
        assertThat(ping.id()).isEqualTo(id);
        assertThat(new Message(ping.headers(), ping.body() + " ").isSignedBy(made.text("secret")))
                .isFalse();
        Answer log = Await.until(
                () -> brand.get(path + "/deliveries"),
                page -> page.each("state").contains("delivered"));
        assertThat(log.number("items/0/attempts/0/status")).isEqualTo(204);
        WAYPOST.newBrand().get(path + "/deliveries/" + id).expect(404);
    }

    @Test
    void aReceiverThatNeverAnswersHoldsUpNeitherAPingNorATakedown() throws IOException {
        brand.shorten("https://taken-down.example/");
        BrandClient other = WAYPOST.newBrand();
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"))) {
            String hanging = "/v1/webhooks/"
                    + other.post("/v1/webhooks", Map.of("url", "http://127.0.0.1:" + silent.getLocalPort()))
                            .text("id");
            for (int i = 0; i < 64; i++) {
                BrandEvent.of(
                                "evt_" + i,
                                other.id(),
                                "link.blocked",
                                WAYPOST.clock().instant(),
                                Map.of())
                        .publish(WAYPOST.backend().queues());
            }
            Await.until(
                    () -> other.get(hanging + "/deliveries?limit=100")
                            .each("id")
                            .size(),
                    stored -> stored == 64);

            brand.post(path + "/ping").expect(202);
            block("host", "taken-down.example");

            receive("ping");
            receive("link.blocked");
            assertThat(other.get(hanging + "/deliveries?limit=100").json().findValues("error"))
                    .as("attempts that have ended")
                    .isEmpty();
            other.delete(hanging).expect(204);
        }
    }

    @Test
    void clicksArriveInBatches() {
        String code = "Sale-" + brand.id().substring(4);
        brand.create(Map.of("destination", "https://example.com/", "alias", code, "externalId", "order-1"));
        WAYPOST.viewer().in("IN", "Pune").get("/" + code).expect(302);
        WAYPOST.drain();
        WAYPOST.clock().advance(Duration.ofSeconds(31));
        WAYPOST.run("send-clicks");

        JsonNode click = receive("clicks.batch").json().at("/data/clicks/0");
        assertThat(click.path("code").asText()).isEqualTo(code);
        assertThat(click.path("city").asText()).isEqualTo("Pune");
        assertThat(click.path("channel").asText()).isEqualTo("link");
        assertThat(click.path("externalId").asText()).isEqualTo("order-1");
        assertThat(brand.get("/v1/clicks").field("items/0")).isEqualTo(click);
    }

    @Test
    void tellsOfALinksLifeOnlyWhenAsked() {
        assertThat(made.field("events").toString()).contains("link.blocked").doesNotContain("link.created");
        brand.patch(path, Map.of("events", List.of("link.created", "link.updated", "link.deleted")))
                .expect(200);
        String link = "/v1/links/" + brand.shorten("https://example.com/first");
        brand.patch(link, Map.of("destination", "https://example.com/second")).expect(200);
        brand.delete(link).expect(204);

        WAYPOST.clock().advance(Duration.ofSeconds(2));
        WAYPOST.run("send-link-events");

        assertThat(receive("link.created").body()).contains("/first");
        assertThat(receive("link.updated").body()).contains("/second");
        assertThat(receive("link.deleted").json().at("/data/state").asText()).isEqualTo("deleted");
    }

    @Test
    void aFilterThatCanMatchNothingIsRefusedAndOneThatNarrowsNothingSaysSo() {
        assertThat(brand.patch(path, Map.of("filter", Map.of("campaignIds", List.of("cmp_0000000000000000"))))
                        .expect(422)
                        .text("field"))
                .isEqualTo("filter.campaignIds");
        assertThat(brand.patch(path, Map.of("events", List.of("link.created"), "filter", Map.of("peopleOnly", true)))
                        .expect(200)
                        .text("warnings/0/code"))
                .isEqualTo("filter_unused");
    }

    @Test
    void tellsOfAFinishedJob() {
        Answer job = brand.post("/v1/campaigns/" + campaign() + "/jobs").expect(201);
        WAYPOST.anonymous()
                .put(job.text("uploadUrl"), "id\n1\n2\n".getBytes(UTF_8))
                .expect(200);
        brand.post("/v1/jobs/" + job.text("id") + "/start");

        JsonNode data = receive("job.finished").json().path("data");
        assertThat(data.path("id").asText()).isEqualTo(job.text("id"));
        assertThat(data.path("created").asInt()).isEqualTo(2);
    }

    @Test
    void tellsOfBlocks() {
        String shortUrl =
                brand.create(Map.of("destination", "https://example.com/")).text("shortUrl");
        String campaign = campaign();

        block("link", shortUrl);
        block("campaign", campaign);
        block("brand", brand.id());

        assertThat(receive("link.blocked").body()).contains(shortUrl, "फ़िशिंग");
        assertThat(receive("campaign.blocked").body()).contains(campaign);
        assertThat(receive("brand.blocked").body()).contains("फ़िशिंग");
    }

    @Test
    void tellsOfALinkOrCampaignPutBehindANotice() {
        String campaign = campaign();
        String single =
                brand.create(Map.of("destination", "https://example.com/")).text("shortUrl");
        String personal = brand.create(Map.of("campaignId", campaign, "values", Map.of("id", "1")))
                .text("shortUrl");

        for (String shortUrl : List.of(single, personal)) {
            WAYPOST.viewer()
                    .post("/v1/reports", Map.of("shortUrl", shortUrl, "category", "phishing"))
                    .expect(202);
        }
        for (String review : WAYPOST.operator().get("/v1/admin/reviews").each("id")) {
            WAYPOST.operator()
                    .post(
                            "/v1/admin/reviews/" + review + "/decision",
                            Map.of("verdict", "suspicious", "reason", "Reported"))
                    .expect(200);
        }

        assertThat(receive("link.suspected").body()).contains(single);
        assertThat(receive("campaign.suspected").body()).contains(campaign);
    }

    @Test
    void theSecretIsShownOnlyWhenItIsMade() {
        String next = brand.post(path + "/rotate").expect(200).text("secret");

        assertThat(next).startsWith("whsec_").isNotEqualTo(made.text("secret"));
        assertThat(brand.get("/v1/audit").each("action")).contains("webhook.created", "webhook.rotated");
        for (String route : List.of(path, "/v1/webhooks", "/v1/audit")) {
            assertThat(brand.get(route).expect(200).body()).doesNotContain("whsec_");
        }
    }

    @Test
    void namesWhatIsWrongWithARequest() {
        assertThat(brand.patch(path, Map.of("events", List.of("click")))
                        .expect(422)
                        .text("detail"))
                .contains("clicks.batch");
        assertThat(brand.patch(path, Map.of("url", "ftp://127.0.0.1/"))
                        .expect(422)
                        .text("field"))
                .isEqualTo("url");
        brand.post(path + "/rotate", Map.of("graceSeconds", -1)).expect(422);
    }

    @Test
    void aBrandHasAtMostTwenty() {
        Map<String, Object> idle = Map.of("url", receiver.url(), "enabled", false);
        for (int i = 1; i < 20; i++) {
            brand.post("/v1/webhooks", idle).expect(201);
        }
        assertThat(brand.post("/v1/webhooks", idle).expect(409).text("code")).isEqualTo("too_many_webhooks");
    }

    private String campaign() {
        return brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/?c={id}"))
                .expect(201)
                .text("id");
    }

    private static void block(String scope, String target) {
        WAYPOST.operator()
                .post("/v1/admin/blocks", Map.of("scope", scope, "target", target, "reason", "फ़िशिंग"))
                .expect(201);
    }

    private Message receive(String type) {
        Message message = Await.until(
                        () -> receiver.messages().stream()
                                .filter(m -> m.json().path("type").asText().equals(type))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(message.isSignedBy(made.text("secret"))).isTrue();
        OpenApiCheck.of(WAYPOST.url()).checkMessage(type, message.body());
        return message;
    }
}
