package waypost.system.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.TableName;
import waypost.core.storage.Task;
import waypost.housekeeping.webhook.Receivers;
import waypost.system.support.simulation.DeliveryTrial;
import waypost.system.support.simulation.DeliveryTrial.Call;
import waypost.system.support.simulation.DeliveryTrial.Subscriber;
import waypost.system.support.simulation.SimulatedPlatform;

/** That each change to a link reaches the webhooks that ask for it once, whatever comes between. */
class LinkEventsTest {
    private static final List<String> ALL = List.of("link.created", "link.updated", "link.deleted");

    private final DeliveryTrial trial = new DeliveryTrial();
    private final Subscriber shop = trial.subscribe();

    @BeforeEach
    void askForLinkEvents() {
        change(Map.of("events", ALL));
    }

    @Test
    void aLinkThatIsGoneBeforeTheNextRunTellsOfEachOfItsVersions() {
        String link = create("SummerSale", Map.of("title", "First", "externalId", "order-1"));
        shop.brand.send("PATCH", link, Map.of("title", "Second", "password", "open sesame"));
        shop.brand.send("POST", link + "/deactivate");
        shop.brand.send("DELETE", link);

        runMinutes(12);

        assertThat(messages()
                        .map(message -> "%s %s %s %s"
                                .formatted(
                                        message.path("type").asText(),
                                        message.at("/data/version").asText(),
                                        message.at("/data/title").asText(),
                                        message.at("/data/state").asText())))
                .containsExactlyInAnyOrder(
                        "link.created 1 First active",
                        "link.updated 2 Second active",
                        "link.updated 3 Second deactivated",
                        "link.deleted 4 Second deleted");
        assertThat(shop.calls).extracting(Call::id).doesNotHaveDuplicates();
        assertThat(shop.calls)
                .extracting(Call::body)
                .allMatch(body -> body.contains("\"code\":\"SummerSale\"") && !body.contains("open sesame"));
    }

    @Test
    void aWebhookGetsOnlyWhatHappensAfterItAsks() {
        change(Map.of("events", List.of()));
        String early = create("early-link", Map.of());
        runMinutes(1);
        change(Map.of("events", List.of("link.created", "link.deleted")));
        shop.brand.send("PATCH", early, Map.of("title", "Edited"));
        create("later-link", Map.of());

        runMinutes(12);

        assertThat(events()).containsExactly("link.created later-link");
    }

    @Test
    void aLinkThatShowsInItsListAfterLaterOnesIsNotLost() {
        Instant asked = trial.home.clock.instant();
        trial.home.clock.advance(Duration.ofSeconds(5));
        create("prompt-link", Map.of());
        runMinutes(8);

        store("slow-link", asked);
        runMinutes(4);

        assertThat(events()).containsExactly("link.created prompt-link", "link.created slow-link");
    }

    @Test
    void aRunThatDiesBeforeItMovesTheBookmarkRepeatsNothing() {
        var bookmark = trial.home
                .tables
                .get(TableName.CONTROL.key("bookmark#" + shop.get("").path("id").asText(), "link.created"))
                .orElseThrow();
        create("summer-sale", Map.of());
        runMinutes(1);

        trial.home.tables.put(bookmark);
        runMinutes(1);

        assertThat(events()).containsExactly("link.created summer-sale");
    }

    @Test
    void aDisabledWebhookCatchesUp() {
        change(Map.of("enabled", false));
        create("summer-sale", Map.of());
        runMinutes(12);
        assertThat(shop.calls).isEmpty();

        change(Map.of("enabled", true));
        runMinutes(1);

        assertThat(events()).containsExactly("link.created summer-sale");
    }

    @Test
    void aClockThatWasAheadLosesNoLaterEvent() {
        trial.home.clock.advance(Duration.ofDays(400));
        create("future-link", Map.of());
        runMinutes(12);
        trial.home.clock.advance(Duration.ofDays(-400));

        create("today-link", Map.of());
        runMinutes(1);

        assertThat(events()).containsExactly("link.created future-link", "link.created today-link");
    }

    @Test
    void eventsWaitInTheirListWhileTheReceiverFailsAndAllArriveOnceItIsBack() {
        shop.answer(() -> Receivers.Outcome.unanswered("Refused."));
        create("first-link", Map.of());
        runMinutes(1);
        IntStream.range(0, 250).forEach(i -> store("link-" + i, trial.home.clock.instant()));

        runMinutes(2);
        assertThat(shop.get("/deliveries?limit=1000").path("items")).hasSize(21);

        shop.calls.clear();
        shop.accept();
        runMinutes(12);
        assertThat(events()).hasSize(251).doesNotHaveDuplicates();
    }

    @Test
    void aNarrowedWebhookHearsOfALinkThatEntersOrLeaves() {
        change(Map.of("filter", Map.of("folders", List.of("orders"), "tags", List.of("sms", "mail"))));
        String inside = create("inside-link", Map.of("folder", "Orders", "tags", List.of("SMS")));
        String untagged = create("untagged-link", Map.of("folder", "Orders"));
        create("outside-link", Map.of("tags", List.of("sms")));
        shop.brand.send("PATCH", untagged, Map.of("tags", List.of("mail")));
        shop.brand.send("PATCH", inside, Map.of("folder", "Old"));
        shop.brand.send("DELETE", inside);

        runMinutes(2);

        assertThat(events())
                .containsExactlyInAnyOrder(
                        "link.created inside-link", "link.updated untagged-link", "link.updated inside-link");
    }

    @Test
    void aJobsLinksAreToldOfByItsEndAndThenByTheirOwnChanges() throws IOException {
        String followed = campaign();
        change(Map.of(
                "events",
                List.of("link.created", "link.updated", "job.finished"),
                "filter",
                Map.of("campaignIds", List.of(followed))));
        trial.platform.upload(shop.brand, "/v1/campaigns/" + campaign(), "id\n1\n");
        String code = SimulatedPlatform.codesIn(
                        trial.platform.upload(shop.brand, "/v1/campaigns/" + followed, "id\n1\n2\n"))
                .getFirst();
        shop.brand.send("POST", "/v1/links/" + code + "/deactivate");

        trial.workQueue();
        runMinutes(2);

        assertThat(events()).containsExactly("job.finished ", "link.updated " + code);
    }

    @Test
    void aBulkEditTellsOfEachLinkThatItChanges() throws IOException {
        change(Map.of("events", List.of("link.updated")));
        List<String> codes = List.of(
                shop.create("first-link", Map.of()),
                shop.create("second-link", Map.of()),
                shop.create("tagged-link", Map.of("tags", List.of("sale"))));

        trial.platform.resultOf(shop.brand
                .send("POST", "/v1/edits", Map.of("where", Map.of("codes", codes), "addTags", List.of("sale")))
                .path("id")
                .asText());
        runMinutes(1);

        assertThat(events()).containsExactlyInAnyOrder("link.updated first-link", "link.updated second-link");
    }

    @Test
    void oneBrandsFloodDelaysNoOtherBrandsEvent() {
        Subscriber other = trial.subscribe();
        other.brand.send("PATCH", other.webhook, Map.of("events", ALL));
        other.create("other-link", Map.of());
        IntStream.range(0, 2000).forEach(i -> store("link-" + i, trial.home.clock.instant()));
        trial.home.clock.advance(Duration.ofSeconds(2));
        Instant start = trial.home.clock.instant();

        trial.startQueue();
        Task.of("send-link-events").sendTo(trial.home.queues);
        trial.bed.simulation().runFor(Duration.ofMinutes(3));

        assertThat(other.calls.getFirst().at()).isBefore(start.plusSeconds(5));
        assertThat(shop.calls).extracting(Call::id).hasSize(2000).doesNotHaveDuplicates();
        assertThat(trial.bed.bill().writeUnits() / 2001).isLessThan(21);
    }

    @Test
    void aQuietBrandCostsNoWrite() {
        create("summer-sale", Map.of());
        runMinutes(12);
        double written = trial.bed.bill().writeUnits();

        trial.run("send-link-events");

        assertThat(trial.bed.bill().writeUnits() - written).isZero();
    }

    private void change(Map<String, Object> patch) {
        shop.brand.send("PATCH", shop.webhook, patch);
    }

    private String campaign() {
        return shop.brand
                .send("POST", "/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/{id}"))
                .path("id")
                .asText();
    }

    private String create(String alias, Map<String, Object> fields) {
        return "/v1/links/" + shop.create(alias, fields);
    }

    private void store(String code, Instant at) {
        trial.home.tables.put(Link.created(
                        new LinkKey(Domain.SHARED, new Code(code)),
                        shop.brand.id,
                        new Creation(code, at, "key_1", null, null),
                        LinkSettings.to(new Destination("https://example.com/")))
                .toItem());
    }

    private Stream<JsonNode> messages() {
        return shop.calls.stream().map(call -> Json.read(call.body(), JsonNode.class));
    }

    private List<String> events() {
        return messages()
                .map(message -> message.path("type").asText() + " "
                        + message.at("/data/code").asText())
                .toList();
    }

    private void runMinutes(int minutes) {
        for (int i = 0; i < minutes; i++) {
            trial.home.clock.advance(Duration.ofMinutes(1));
            trial.run("send-link-events");
            // The index of waiting deliveries may lack the last second's.
            trial.home.clock.advance(Duration.ofSeconds(2));
            trial.run("retry-webhooks");
        }
    }
}
