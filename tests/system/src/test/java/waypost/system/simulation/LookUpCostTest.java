package waypost.system.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.domain.Domain;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.storage.Item;
import waypost.core.storage.QueueName;
import waypost.core.storage.TableName;
import waypost.housekeeping.snapshot.Snapshots;
import waypost.kit.MemoryBackend;
import waypost.kit.bed.Charge;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.FunctionConfig;
import waypost.kit.bed.Invoked;
import waypost.kit.bed.TestBed;
import waypost.manage.ManageHandler;
import waypost.management.audit.AuditLog;
import waypost.management.link.LabelIndex;
import waypost.management.link.LinkRepository;
import waypost.system.support.simulation.LargeBrand;

/** What finding a link reads on the test bed, for links of this release and of an earlier one. */
@Tag("slow")
class LookUpCostTest {
    private static final int MANY = Integer.getInteger("links", 30_000);
    private static final FunctionConfig MANAGE = new FunctionConfig("manage", 1769, Duration.ofSeconds(29));
    private static final String URL = "https://shop.example/";

    private final MemoryBackend home = new MemoryBackend();
    private final LargeBrand brand = new LargeBrand(home);
    private final String key = brand.user
            .send("POST", "/v1/keys", Map.of("name", "Reader", "role", "viewer"))
            .path("apiKey")
            .asText();

    @Test
    void aLookUpReadsTheSameUnderManyLinksAsUnderAThousand() throws IOException {
        String code = brand.link(
                Map.of("destination", URL, "tags", List.of("sms"), "folder", "Print", "externalId", "order-7"));
        String shortUrl =
                brand.user.send("GET", "/v1/links/" + code).path("shortUrl").asText();
        brand.importLinks("code,url,tags,folder\nold-poster," + URL + ",moved,Old\n");
        List<String> queries = List.of(
                "code=" + code,
                "q=" + code,
                "q=" + shortUrl,
                "externalId=order-7",
                "tag=sms",
                "folder=print",
                "tag=moved",
                "folder=old");
        brand.addOrders(1000);
        List<Double> few = queries.stream().map(this::unitsToFindOne).toList();

        brand.addOrders(MANY - 1000);

        assertThat(queries.stream().map(this::unitsToFindOne)).isEqualTo(few).allMatch(units -> units < 12);
    }

    @Test
    void linksOfAnEarlierReleaseAreFoundBeforeAndAfterTheyAreIndexed() throws IOException {
        String code = brand.link(Map.of("destination", URL, "tags", List.of("sms"), "folder", "Print"));
        brand.importLinks("code,url,tags\nold-poster," + URL + ",moved\n");
        brand.addOrders(1000);
        double indexed = unitsToFindOne("tag=sms");
        forgetLabels();

        assertThat(unitsToFindOne("tag=sms")).isGreaterThan(5 * indexed);
        assertThat(tags()).containsExactly("moved", "sms");
        backfill();

        assertThat(unitsToFindOne("tag=sms")).isEqualTo(indexed);
        assertThat(unitsToFindOne("tag=moved")).isEqualTo(indexed);
        assertThat(LargeBrand.codesIn(brand.list("folder=print"))).containsExactly(code);
        assertThat(tags()).containsExactly("moved", "sms");
    }

    @Test
    void aBackfillWhoseTaskWasLostGoesOnLater() {
        brand.link(Map.of("destination", URL, "tags", List.of("sms")));
        forgetLabels();
        brand.platform.run(Snapshots.TASK);
        home.queues
                .receive(QueueName.TASKS, 10, Duration.ofMinutes(1))
                .forEach(message -> home.queues.acknowledge(QueueName.TASKS, message));

        home.clock.advance(Duration.ofMinutes(31));
        backfill();

        assertThat(new LabelIndex(home.tables).isComplete(brand.user.id)).isTrue();
    }

    @Test
    void indexingALinkThatHasBeenEditedSinceItWasReadLeavesNoOldLabel() {
        String code = brand.link(Map.of("destination", URL, "tags", List.of("old")));
        // Indexing shows no link, so it needs no views.
        LinkRepository links = new LinkRepository(home.tables, new AuditLog(home.tables, home.clock), null);
        Link read = links.find(new LinkKey(Domain.SHARED, new Code(code))).orElseThrow();
        brand.user.send("PATCH", "/v1/links/" + code, Map.of("tags", List.of("new")));

        links.indexLabels(List.of(read));

        assertThat(tags()).containsExactly("new");
    }

    private void forgetLabels() {
        home.tables.items(TableName.LINKS).stream()
                .map(Item::key)
                .filter(stored -> stored.partition().matches("(tags?|folders?|labelled)#.*"))
                .forEach(home.tables::delete);
    }

    private void backfill() {
        brand.platform.run(Snapshots.TASK);
        brand.platform.runQueued();
    }

    private List<String> tags() {
        return brand.user.send("GET", "/v1/tags").findValuesAsText("name");
    }

    private double unitsToFindOne(String query) {
        TestBed bed = new TestBed(home, Conditions.AWS);
        Request request = new Request(
                "GET", "/v1/links", query, Map.of("authorization", "Bearer " + key), new byte[0], "192.0.2.1");
        Invoked<Reply> answered = bed.request(MANAGE, () -> new ManageHandler(bed).answer(request));
        JsonNode page = Json.read(new String(answered.value().body(), UTF_8), JsonNode.class);
        assertThat(page.path("items")).as("%s: %s", query, page).hasSize(1);
        assertThat(page.hasNonNull("nextCursor")).isFalse();
        return answered.bill().on(TableName.LINKS).amount(Charge.READ_UNIT);
    }
}
