package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Warehouse;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** The close, the meter, the feed and the warehouse's tables, as operators, brands and analysts meet them. */
class WarehouseTest {
    private static Waypost waypost;

    @BeforeAll
    static void start() {
        waypost = Waypost.fresh(Waypost.OPTIONS, Instant.parse("2026-03-31T09:00:00Z"));
    }

    @AfterAll
    static void stop() {
        waypost.close();
    }

    @Test
    void aClosedDayIsBilledAndAReplayShowsAsACorrection() throws IOException {
        BrandClient brand = waypost.newBrand();
        ApiClient operator = waypost.operator();
        String day =
                LocalDate.ofInstant(waypost.clock().instant(), ZoneOffset.UTC).toString();
        String usage = "/v1/usage?month=" + day.substring(0, 7);
        String code = brand.create(Map.of("destination", "https://example.com/", "preview", Map.of("title", "Tea")))
                .text("code");
        waypost.tap(code).expect(302);
        waypost.tap(code + "?_qr&utm_source=poster").expect(302);
        waypost.viewer().with("sec-purpose", "prefetch").get("/" + code).expect(302);
        waypost.viewer()
                .with("user-agent", Waypost.LINK_PREVIEW)
                .get("/" + code)
                .expect(200);
        waypost.deliverStandardLog();
        assertThat(operator.post("/v1/admin/days/" + day + "/close").expect(409).text("code"))
                .isEqualTo("day_not_over");
        assertThat(operator.get("/v1/admin/days").each("day")).contains(day);
        assertThat(brand.get(usage).number("clicks")).isZero();

        waypost.clock().advance(Duration.ofDays(1));
        Answer closed = awaitClosed(operator.post("/v1/admin/days/" + day + "/close"), day);
        assertThat(closed.json().at("/report/lostPercent").asDouble(-1)).isZero();
        assertThat(brand.get(usage).number("clicks")).isEqualTo(2);
        assertThat(brand.get(usage).field("final").asBoolean())
                .as("the standard log may still be late")
                .isFalse();
        assertThat(operator.post("/v1/admin/days/" + day + "/close").text("state"))
                .isEqualTo("closed");

        String url = operator.post("/v1/admin/replays").expect(201).text("uploadUrl");
        waypost.anonymous().put(url, legacyLog(day, code)).expect(200);
        Await.until(
                () -> operator.get("/v1/admin/days/" + day),
                state -> state.field("newLines").asBoolean());
        awaitClosed(operator.post("/v1/admin/days/" + day + "/recount"), day);

        Answer billed = brand.get(usage).expect(200);
        assertThat(billed.number("clicks")).isEqualTo(3);
        assertThat(billed.number("bots")).isEqualTo(2);
        String facts = "SELECT bot, channel, utm_source FROM taps WHERE brand_id = ? AND is_final";
        try (Warehouse.Rows rows = waypost.backend().warehouse().query(facts, List.of(brand.id()))) {
            assertThat(rows.stream().map(Object::toString))
                    .containsOnlyOnce("[prefetch, link, null]", "[preview, link, null]", "[null, qr, poster]");
        }
        assertThat(billed.json().at("/days/0/corrections/0/clicksAdded").asLong())
                .isEqualTo(1);
        assertThat(operator.get("/v1/admin/brands/" + brand.id() + "/usage?month=2026-03")
                        .json())
                .isEqualTo(billed.json());
        assertThat(waypost.newBrand().get(usage).number("clicks")).isZero();
        Answer stats = brand.get("/v1/links/" + code + "/stats?from=" + day + "T00:00:00Z&to=" + day + "T23:00:00Z")
                .expect(200);
        assertThat(stats.number("clicks")).isEqualTo(3);
        assertThat(stats.field("final").asBoolean()).isTrue();

        waypost.clock().advance(Duration.ofDays(1));
        Await.until(
                () -> {
                    waypost.run("close-days");
                    return brand.get(usage);
                },
                month -> month.field("final").asBoolean());
        assertThat(brand.get(usage).field("days")).isEqualTo(billed.field("days"));
    }

    @Test
    void theFeedGivesABrandItsOwnTapsPageByPage() {
        BrandClient brand = waypost.newBrand();
        String code = brand.shorten("https://example.com/");
        waypost.tap(waypost.newBrand().shorten("https://example.com/other"));
        for (int i = 0; i < 3; i++) {
            waypost.viewer().in("IN", "Pune").get("/" + code);
        }
        letTheFeedCatchUp();

        Answer first = brand.get("/v1/clicks?limit=2").expect(200);
        Answer second = brand.get("/v1/clicks?cursor=" + first.text("nextCursor"));
        Answer none = brand.get("/v1/clicks?cursor=" + second.text("nextCursor"));
        assertThat(first.each("city")).containsExactly("Pune", "Pune");
        assertThat(second.each("id")).hasSize(1).doesNotContainAnyElementsOf(first.each("id"));
        assertThat(none.each("id")).isEmpty();

        Instant since = waypost.clock().instant();
        waypost.viewer().with("user-agent", Waypost.LINK_PREVIEW).get("/" + code);
        letTheFeedCatchUp();
        Answer later = brand.get("/v1/clicks?cursor=" + none.text("nextCursor"));
        assertThat(later.each("code")).containsExactly(code);
        assertThat(later.json().at("/items/0").has("bot")).isTrue();
        assertThat(brand.get("/v1/clicks?since=" + since).each("id")).isEqualTo(later.each("id"));
    }

    @Test
    void anAnalystSeesLinksInTheirCurrentStateAndWhichWereNeverTapped() {
        BrandClient brand = waypost.newBrand();
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/"))
                .expect(201)
                .text("id");
        String tapped = brand.create(Map.of("destination", "https://example.com/a", "title", "a'"))
                .text("code");
        String stopped = brand.create(Map.of("destination", "https://example.com/b", "title", "b"))
                .text("code");
        brand.create(Map.of("destination", "https://example.com/c", "title", "c", "campaignId", campaign));
        waypost.tap(tapped);
        waypost.run("snapshot-links");
        brand.post("/v1/links/" + stopped + "/deactivate").expect(200);
        brand.post("/v1/campaigns/" + campaign + "/deactivate").expect(200);
        waypost.run("snapshot-links");
        String sql = """
                SELECT title, links.state, campaigns.name, link_id IN (SELECT link_id FROM clicks)
                FROM links LEFT JOIN campaigns USING (campaign_id) WHERE links.brand_id = ? ORDER BY title""";

        try (Warehouse.Rows rows = waypost.backend().warehouse().query(sql, List.of(brand.id()))) {
            assertThat(rows.stream().map(Object::toString))
                    .containsExactly(
                            "[a', active, null, true]",
                            "[b, deactivated, null, false]",
                            "[c, deactivated, Sale, false]");
        }
    }

    @Test
    void badRequestsNameTheirCause() {
        BrandClient brand = waypost.newBrand();

        assertThat(brand.get("/v1/usage?month=March").expect(422).text("field")).isEqualTo("month");
        assertThat(brand.get("/v1/clicks?cursor=a%20b").expect(422).text("field"))
                .isEqualTo("cursor");
        assertThat(waypost.operator()
                        .get("/v1/admin/days/2026-02-30")
                        .expect(422)
                        .text("field"))
                .isEqualTo("day");
        assertThat(waypost.operator()
                        .post("/v1/admin/days/2019-01-01/close")
                        .expect(422)
                        .text("detail"))
                .contains("2024-01-01");
        brand.post("/v1/admin/days/2026-03-01/recount").expect(403);
        brand.post("/v1/admin/replays").expect(403);
    }

    private static Answer awaitClosed(Answer asked, String day) {
        asked.expect(202);
        return Await.until(
                () -> {
                    waypost.run("close-days");
                    return waypost.operator().get("/v1/admin/days/" + day);
                },
                state -> state.text("state").equals("closed"));
    }

    private static void letTheFeedCatchUp() {
        waypost.drain();
        waypost.clock().advance(Duration.ofSeconds(31));
    }

    /** One tap, logged twice, that neither of the system's own logs had. */
    private static byte[] legacyLog(String day, String code) throws IOException {
        String line = String.join(
                        "\t",
                        day,
                        "08:00:00",
                        "198.51.100.7",
                        "GET",
                        "localhost",
                        "/" + code,
                        "302",
                        Waypost.IPHONE.replace(" ", "%20"),
                        "Hit",
                        "replayed-1",
                        "https")
                + "\n";
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(file)) {
            out.write(
                    ("#Version: 1.0\n#Fields: date time c-ip cs-method x-host-header cs-uri-stem sc-status cs(User-Agent)"
                                    + " x-edge-result-type x-edge-request-id cs-protocol\n" + line + line)
                            .getBytes(UTF_8));
        }
        return file.toByteArray();
    }
}
