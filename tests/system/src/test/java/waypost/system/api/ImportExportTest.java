package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.management.link.Codes;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Importing another shortener's links, and taking them out again. */
class ImportExportTest {
    private static final String BITLY = """
            Link,Custom Link,Date created,Title,Destination URL,Engagements,Status
            bit.ly/3xYz,bit.ly/Summer-Sale,2024-03-15 13:30:00,Summer sale,https://shop.example/summer,42,Active
            bit.ly/taken,,2024-03-16 13:30:00,Other,https://shop.example/other,1,Active
            """;
    private static final String STATES = """
            code,destination,created_at,tags,state,has_password,expires_at
            tagged,https://shop.example/a,2019-01-01,print|spring,active,false,2999-01-01
            off,https://shop.example/b,2019-01-01,old,deactivated,false,
            locked,https://shop.example/c,2019-01-01,,active,true,
            ended,https://shop.example/d,2019-01-01,,expired,false,
            lapsed,https://shop.example/e,2019-01-01,,,false,2020-01-01
            """;

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String domain = verifiedDomain();

    @Test
    void importedLinksResolveAndAreListedAndNothingIsOverwritten() {
        String taken = brand.create(
                        Map.of("domain", domain, "alias", "taken", "destination", "https://shop.example/mine"))
                .text("shortUrl");

        Answer job = uploads.run("/v1/imports", Map.of("domain", domain), BITLY);

        assertThat(job.number("errors/0/row")).isEqualTo(3);
        assertThat(waypost.tap(taken).location()).isEqualTo("https://shop.example/mine");
        for (String code : List.of("3xYz", "summer-sale")) {
            assertThat(waypost.tap("http://" + domain + "/" + code).location())
                    .isEqualTo("https://shop.example/summer");
        }
        Answer link = brand.get("/v1/links/Summer-Sale?domain=" + domain).expect(200);
        assertThat(link.number("earlierClicks")).isEqualTo(42);
        assertThat(link.text("createdAt")).isEqualTo("2024-03-15T13:30:00Z");
        assertThat(brand.get("/v1/links?q=summer").each("code")).containsExactlyInAnyOrder("3xYz", "Summer-Sale");
        assertThat(brand.get("/v1/imports").each("id")).containsExactly(job.text("id"));
    }

    @Test
    void anExportOfEveryLinkImportsOntoAnotherDomain() {
        brand.shorten("https://shop.example/single");
        uploads.run("/v1/imports", Map.of("domain", domain), BITLY);
        uploads.run(uploads.campaign() + "/jobs", "{}", Uploads.customers(2));
        String exported = uploads.export("{}");
        String newDomain = verifiedDomain();

        String result = uploads.result(uploads.run("/v1/imports", Map.of("domain", newDomain), exported));

        assertThat(column(result, "error")).hasSize(6).containsOnly("");
        assertThat(column(exported, "code").stream()
                        .map(code ->
                                waypost.tap("http://" + newDomain + "/" + code).location()))
                .containsExactlyElementsOf(column(exported, "destination"));
    }

    @Test
    void anExportsLinkOnTheSharedDomainArrivesWithEveryFieldAndIsFoundByThem() {
        Answer original = brand.create(Map.of(
                "destination",
                "https://shop.example/order",
                "title",
                "=Order",
                "tags",
                List.of("sms;eu", "orders"),
                "folder",
                "Service",
                "externalId",
                "order-7",
                "metadata",
                Map.of("order", "007"),
                "preview",
                Map.of("title", "Your order"),
                "app",
                Map.of("android", Map.of("url", "https://shop.example/app", "package", "example.shop")),
                "utm",
                Map.of("source", "sms"),
                "sender",
                "SHOP"));
        // As if it came from another installation, whose codes are free here.
        String code = Codes.random().findFirst().orElseThrow().text();
        String exported = uploads.export("{}").replace(original.text("code"), code);
        BrandClient moved = waypost.newBrand();

        Answer job = new Uploads(moved, waypost.anonymous()).run("/v1/imports", "{}", exported);

        assertThat(job.warnings()).isEmpty();
        Answer link = moved.get("/v1/links/" + code).expect(200);
        assertThat(List.of("destination title tags folder externalId metadata preview app utm sender createdAt"
                        .split(" ")))
                .allSatisfy(field -> assertThat(link.field(field)).as(field).isEqualTo(original.field(field)));
        assertThat(List.of("externalId=order-7", "tag=orders", "folder=Service"))
                .allSatisfy(query ->
                        assertThat(moved.get("/v1/links?" + query).each("code")).containsExactly(code));
        assertThat(waypost.tap(link.text("shortUrl")).location())
                .startsWith("intent://shop.example/app?utm_source=sms");
    }

    @Test
    void sqlHasImportedLinksStatesAndTags() {
        Answer job = uploads.run("/v1/imports", Map.of("domain", domain), STATES);

        assertThat(statesAndTags())
                .containsExactly(
                        "[lapsed, expired, null]",
                        "[locked, deactivated, null]",
                        "[off, deactivated, [old]]",
                        "[tagged, active, [print, spring]]");

        // The view's state follows the real clock, so the link that expired on this test's clock is checked by its
        // time.
        assertThat(sql("SELECT expires_at FROM manifests WHERE brand_id = ? AND code = 'ended'"))
                .containsExactly("[" + job.text("createdAt") + "]");

        brand.post("/v1/links/off/reactivate?domain=" + domain).expect(200);
        brand.patch("/v1/links/tagged?domain=" + domain, Map.of("tags", List.of()))
                .expect(200);
        waypost.run("snapshot-links");

        assertThat(statesAndTags()).contains("[off, active, [old]]", "[tagged, active, null]");
    }

    @Test
    void historyStartsWithTheStateInWhichALinkArrivedWhateverFollows() {
        uploads.run("/v1/imports", Map.of("domain", domain), STATES);
        List<String> codes = column(STATES, "code");
        List<String> arrived = List.of("active", "deactivated", "deactivated", "expired", "expired");

        assertThat(codes).map(this::stateAtCreation).isEqualTo(arrived);
        for (String action : List.of("reactivate", "deactivate")) {
            for (String code : codes) {
                brand.post("/v1/links/" + code + "/" + action + "?domain=" + domain)
                        .expect(200);
            }
            assertThat(codes).map(this::stateAtCreation).as("after %s", action).isEqualTo(arrived);
        }
    }

    @Test
    void aLinkThatExpiresAfterItsImportArrivedActive() {
        Instant soon = waypost.clock().instant().plus(Duration.ofMinutes(5));
        uploads.run("/v1/imports", Map.of("domain", domain), "code,url,expires_at\nsoon,https://shop.example/," + soon);

        waypost.clock().advance(Duration.ofMinutes(6));

        assertThat(brand.get("/v1/links/soon?domain=" + domain).text("state")).isEqualTo("expired");
        assertThat(stateAtCreation("soon")).isEqualTo("active");
    }

    @Test
    void aBlockOnItsHostDoesNotHideHowALinkArrived() {
        uploads.run(
                "/v1/imports", Map.of("domain", domain), STATES.replace("shop.example", "www." + domain + ".example"));

        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of("scope", "host", "target", "www." + domain + ".example", "reason", "Phishing"))
                .expect(201);
        waypost.outlastCaches();

        assertThat(brand.get("/v1/links/off?domain=" + domain).text("state")).isEqualTo("blocked");
        assertThat(stateAtCreation("off")).isEqualTo("deactivated");
        assertThat(stateAtCreation("tagged")).isEqualTo("active");
    }

    private String stateAtCreation(String code) {
        Answer history =
                brand.get("/v1/links/" + code + "/history?domain=" + domain).expect(200);
        return history.text("items/" + history.each("action").indexOf("link.created") + "/after/state");
    }

    private List<String> statesAndTags() {
        return sql("SELECT code, state, tags FROM links WHERE brand_id = ? AND code <> 'ended' ORDER BY code");
    }

    private List<String> sql(String sql) {
        try (Warehouse.Rows rows = waypost.backend().warehouse().query(sql, List.of(brand.id()))) {
            return rows.stream().map(Object::toString).toList();
        }
    }

    private String verifiedDomain() {
        String name = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", name)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + name + "/verify").expect(200);
        return name;
    }
}
