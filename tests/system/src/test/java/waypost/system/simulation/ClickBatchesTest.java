package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.json.Json;
import waypost.core.storage.StorageException;
import waypost.housekeeping.webhook.Receivers;
import waypost.system.support.simulation.DeliveryTrial;
import waypost.system.support.simulation.DeliveryTrial.Call;
import waypost.system.support.simulation.DeliveryTrial.Subscriber;

/** What batches of clicks cost on AWS, and what becomes of them when a run dies or a receiver hangs. */
class ClickBatchesTest {
    private final DeliveryTrial trial = new DeliveryTrial();
    private final Subscriber shop = trial.subscribe();

    @Test
    void aBatchThatIsTakenAtOnceCostsThreeWriteUnits() {
        trial.platform.tap(shop.brand.id, 100);

        trial.run("send-clicks");

        assertThat(shop.get("/deliveries/" + shop.calls.getFirst().id())
                        .path("state")
                        .asText())
                .isEqualTo("delivered");
        assertThat(trial.bed.bill().writeUnits()).isEqualTo(3);
    }

    @Test
    void aBatchWhoseRunDiesIsSentAgainUnchangedAndBeforeLaterClicks() {
        trial.platform.tap(shop.brand.id, 3);
        shop.answer(() -> {
            throw new StorageException("the run dies before it stores the delivery");
        });
        trial.run("send-clicks");
        shop.accept();
        List<String> later = trial.platform.tap(shop.brand.id, 2);

        runMinutes(3);

        assertThat(shop.calls).hasSize(3);
        assertThat(shop.calls.get(1).id()).isEqualTo(shop.calls.getFirst().id());
        assertThat(shop.calls.get(1).body()).isEqualTo(shop.calls.getFirst().body());
        assertThat(shop.calls.getLast().body()).contains(later);
    }

    @Test
    void aRunThatOverlapsAFirstAttemptSendsNothing() {
        trial.platform.tap(shop.brand.id, 300);
        shop.answer(() -> {
            shop.accept();
            trial.run("send-clicks");
            assertThat(shop.calls).hasSize(1);
            return Receivers.Outcome.accepted(204);
        });

        runMinutes(3);

        assertThat(shop.calls).extracting(Call::id).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aBatchThatHasLeftTheLogIsNotTakenForLost() {
        trial.platform.tap(shop.brand.id, 3);
        trial.run("send-clicks");
        trial.home.clock.advance(Duration.ofDays(31));
        List<String> later = trial.platform.tap(shop.brand.id, 1);

        trial.run("send-clicks");

        assertThat(shop.calls).hasSize(2);
        assertThat(shop.calls.getLast().body()).contains(later);
    }

    @Test
    void aBatchWhoseClicksHaveLeftTheFeedFailsRatherThanGoEmpty() {
        trial.platform.tap(shop.brand.id, 3);
        trial.home.clock.advance(Duration.ofDays(20));
        trial.run("send-clicks");
        String delivery = "/deliveries/" + shop.calls.getFirst().id();
        trial.home.clock.advance(Duration.ofDays(20));

        shop.brand.send("POST", shop.webhook + delivery + "/retry");
        trial.run("retry-webhooks");

        assertThat(shop.calls).hasSize(1);
        assertThat(shop.get(delivery).path("state").asText()).isEqualTo("failed");
        assertThat(shop.get(delivery).at("/attempts/1/error").asText()).contains("no longer has all 3 clicks");
    }

    @Test
    void fiveReceiversThatHangDelayNoneOfFiveHundred() {
        List<Subscriber> all = Stream.generate(trial::subscribe).limit(500).toList();
        all.subList(0, 5).forEach(Subscriber::hang);
        trial.platform.tap(all.stream().map(subscriber -> subscriber.brand.id).toList());
        Instant start = trial.home.clock.instant();

        trial.run("send-clicks");

        assertThat(all)
                .allSatisfy(subscriber -> assertThat(subscriber.calls)
                        .singleElement()
                        .satisfies(call -> assertThat(call.at()).isBefore(start.plusSeconds(5))));
        assertThat(all.getFirst().get("").at("/setAside/reason").asText()).isEqualTo("timeout");
    }

    @Test
    void aNarrowedWebhookGetsPeoplesClicksOnItsLinksWithWhatTheLinksSay() {
        shop.brand.send("PATCH", shop.webhook, Map.of("filter", Map.of("tags", List.of("sms"), "peopleOnly", true)));
        shop.create(
                "SummerSale",
                Map.of("tags", List.of("SMS"), "externalId", "order-1", "metadata", Map.of("store", "Pune")));
        shop.create("other-link", Map.of());
        trial.platform.tap(Collections.nCopies(300, shop.brand.id), "~/other-link", null);
        trial.platform.tap(List.of(shop.brand.id), "~/summersale", "preview");
        List<String> wanted = trial.platform.tap(List.of(shop.brand.id), "~/summersale", null);
        shop.answer(() -> Receivers.Outcome.unanswered("Refused."));

        runMinutes(3);

        assertThat(shop.calls).hasSize(2);
        assertThat(shop.calls.getLast().body()).isEqualTo(shop.calls.getFirst().body());
        assertThat(clicksOf(shop.calls.getFirst())).singleElement().satisfies(click -> {
            assertThat(click.path("id").asText()).isEqualTo(wanted.getFirst());
            assertThat(click.toString())
                    .contains(
                            "\"code\":\"SummerSale\"",
                            "\"externalId\":\"order-1\"",
                            "\"tags\":[\"SMS\"]",
                            "\"metadata\":{\"store\":\"Pune\"}");
        });
        assertThat(shop.get("/deliveries").at("/items/0/clicks").asInt()).isEqualTo(1);
    }

    @Test
    void muchMetadataMakesBatchesShorterAndLosesNoClick() {
        shop.create("summer-sale", Map.of("metadata", Map.of("note", "x".repeat(2000))));
        List<String> taps = trial.platform.tap(Collections.nCopies(100, shop.brand.id), "~/summer-sale", null);

        trial.run("send-clicks");

        assertThat(shop.calls).allMatch(call -> call.body().length() < 100 * 1024);
        assertThat(shop.calls.stream().flatMap(call -> clicksOf(call).stream()))
                .extracting(click -> click.path("id").asText())
                .isEqualTo(taps);
    }

    private static List<JsonNode> clicksOf(Call call) {
        return Json.read(call.body(), JsonNode.class)
                .at("/data/clicks")
                .valueStream()
                .toList();
    }

    private void runMinutes(int minutes) {
        for (int i = 0; i < minutes; i++) {
            trial.run("send-clicks");
            trial.run("retry-webhooks");
            trial.home.clock.advance(Duration.ofMinutes(1));
        }
    }
}
