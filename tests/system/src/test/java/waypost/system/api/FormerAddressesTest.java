package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.domain.Domain;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.TableName;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.housekeeping.SnapshotWiring;
import waypost.management.audit.AuditLog;
import waypost.management.job.RepositoryWiring;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** An address that has been handed out outlives every change of the sender header. */
class FormerAddressesTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();

    private Answer setSender(String code, String sender) {
        return brand.patch("/v1/links/" + code, Collections.singletonMap("sender", sender))
                .expect(200);
    }

    @Test
    void everyAddressThatALinkHasHadRedirectsAndCounts() {
        String code = brand.shorten("https://example.com/");
        waypost.tap(code).expect(302);
        waypost.drain();

        Stream.of("FIRST", "SECOND", null, "first", "THIRD").forEach(sender -> setSender(code, sender));
        // Until then the rollup takes any header for one that a cache may still have answered.
        waypost.clock().advance(Duration.ofSeconds(40));

        Stream.of("", "FIRST/", "second/", "THIRD/")
                .forEach(header -> waypost.tap(header + code).expect(302));
        waypost.tap("NEVER/" + code).expect(404);
        waypost.deliverStandardLog();
        brand.awaitClicks("/v1/links/" + code + "/stats", 5);
        assertThat(brand.get("/v1/links/" + code).field("formerUrls")).hasSize(3);
        Answer explained = brand.get("/v1/explain?url=localhost/SECOND/" + code);
        assertThat(explained.text("outcome")).isEqualTo("redirect");
        assertThat(explained.text("reasons/0")).contains("earlier address");
    }

    @Test
    void aCampaignsLinkKeepsItsCampaignsHeaderAndNeverGainsTheBareAddress() {
        String id = brand.post(
                        "/v1/campaigns",
                        Map.of("name", "Sale", "destination", "https://example.com/", "sender", "SHOPIN"))
                .text("id");
        String code = brand.create(Map.of("campaignId", id)).text("code");

        setSender(code, "OTHER");
        waypost.tap("SHOPIN/" + code).expect(302);
        assertThat(setSender(code, null).warnings()).containsExactly("campaign_sender_applies");

        waypost.outlastCaches();
        waypost.tap("OTHER/" + code).expect(302);
        waypost.tap(code).expect(404);
    }

    @Test
    void earlierAddressesSurviveAnExportAndAnImport() {
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        String code = brand.shorten("https://example.com/");
        setSender(code, "FIRST");
        setSender(code, "SECOND");
        Uploads uploads = new Uploads(brand, waypost.anonymous());

        uploads.run("/v1/imports", Map.of("domain", domain), uploads.export(Map.of()));

        Stream.of("/", "/FIRST/", "/SECOND/")
                .forEach(header ->
                        waypost.tap("http://" + domain + header + code).expect(302));
        waypost.tap("http://" + domain + "/NEVER/" + code).expect(404);
    }

    @Test
    void anAddressThatAnEarlierReleaseDroppedReturnsByItself() {
        String code = brand.shorten("https://example.com/");
        changeSenderAsReleased(code, "SHOPIN");
        waypost.tap(code).expect(404);

        // This system has no earlier release behind it, so its repair may be done already.
        waypost.backend().tables().delete(TableName.CONTROL.key("address-repair"));
        new SnapshotWiring(new RepositoryWiring(waypost.backend()))
                .addressRepair(Integer.MAX_VALUE)
                .advance();

        waypost.outlastCaches();
        waypost.tap(code).expect(302);
        waypost.tap("SHOPIN/" + code).expect(302);
    }

    @Test
    void aLinkWhoseHeaderNeverChangedStoresNothingMore() {
        String code = brand.shorten("https://example.com/");
        brand.patch("/v1/links/" + code, Map.of("title", "Poster")).expect(200);

        assertThat(Json.write(stored(code))).contains("Poster").doesNotContain("former");
    }

    private static Link stored(String code) {
        return waypost.backend()
                .tables()
                .get(new LinkKey(Domain.SHARED, new Code(code)).storageKey())
                .orElseThrow()
                .read(Link.class);
    }

    private void changeSenderAsReleased(String code, String sender) {
        Link link = stored(code);
        LinkSettings settings = LinkSettings.builder()
                .destination(link.settings().destination())
                .sender(sender)
                .build();
        ObjectNode before = ((ObjectNode) brand.get("/v1/links/" + code).json()).without("formerUrls");
        AuditLog audit = new AuditLog(waypost.backend().tables(), waypost.clock());
        audit.commit(
                audit.entry(
                        "operator",
                        "link.edited",
                        brand.id(),
                        link.key().id(),
                        before,
                        before.deepCopy().put("sender", sender)),
                List.of(new Write.Put(link.changed(
                                settings, link.restrictions(), waypost.clock().instant())
                        .toItem())));
    }
}
