package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.core.storage.Warehouse;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** What an analyst sees of links that were made and changed through the API. */
class LinksInSqlTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());

    @Test
    void aLinksMetadataCanBeJoinedOn() {
        String code = brand.create(Map.of("destination", "https://example.com/", "metadata", Map.of("orderId", "1042")))
                .text("code");
        waypost.clock().advance(Duration.ofSeconds(2));
        waypost.run("snapshot-links");

        assertThat(sql("SELECT code, element_at(metadata, 'orderId') FROM links WHERE brand_id = ?"))
                .containsExactly(List.of(code, "1042"));
    }

    @Test
    void theViewOfLinksAgreesWithTheApi() {
        String campaign = brand.post(
                        "/v1/campaigns",
                        Map.of(
                                "name",
                                "Sale",
                                "destination",
                                "https://example.com/",
                                "sender",
                                "SHOPIN",
                                "folder",
                                "Diwali",
                                "utm",
                                Map.of("source", "sms", "medium", "text")))
                .text("id");
        uploads.run("/v1/campaigns/" + campaign + "/jobs", Map.of(), Uploads.customers(2));
        uploads.run(
                "/v1/imports",
                Map.of(),
                "code,destination,sender,folder,clicks\n%s,https://example.com/,OLDHDR,Old,42\n"
                        .formatted(Tokens.random(12)));
        brand.create(Map.of(
                "campaignId",
                campaign,
                "sender",
                "OTHER",
                "externalId",
                "7",
                "utm",
                Map.of("medium", "qr", "term", "t")));
        String ofJob =
                brand.get("/v1/links?campaignId=" + campaign).each("code").getLast();
        waypost.clock().advance(Duration.ofSeconds(2));
        brand.patch("/v1/links/" + ofJob, Map.of("folder", "Print", "externalId", "8", "utm", Map.of("content", "c")))
                .expect(200);
        waypost.run("snapshot-links");

        assertThat(sql("""
                SELECT code, short_url, folder, external_id, utm_source, utm_medium, utm_campaign, utm_term, utm_content,
                  created_by, earlier_clicks, date_format(updated_at, '%Y-%m-%dT%H:%i:%s')
                FROM links WHERE brand_id = ?""")).hasSize(4).allSatisfy(row -> {
            Answer link = brand.get("/v1/links/" + row.getFirst()).expect(200);
            assertThat(row.subList(1, 11))
                    .isEqualTo(List.of(
                                    "shortUrl",
                                    "folder",
                                    "externalId",
                                    "utm/source",
                                    "utm/medium",
                                    "utm/campaign",
                                    "utm/term",
                                    "utm/content",
                                    "createdBy",
                                    "earlierClicks")
                            .stream()
                            .map(field -> link.json().at("/" + field))
                            .map(value -> value.isMissingNode() ? null : value.asText(null))
                            .toList());
            assertThat(link.text("updatedAt")).startsWith(row.getLast());
        });
    }

    @Test
    void aClickJoinsTheDestinationThatItsLinkHadThen() {
        Answer made = brand.create(Map.of("destination", "https://example.com/a", "title", "A", "tags", List.of("x")));
        String path = "/v1/links/" + made.text("code");
        tapAndWait(made);
        brand.patch(path, Map.of("destination", "https://example.com/b", "folder", "F"))
                .expect(200);
        tapAndWait(made);
        waypost.run("snapshot-links");
        tapAndWait(made);
        brand.patch(path, Map.of("password", "secret", "expiresAt", "2999-01-01T00:00:00Z"))
                .expect(200);
        brand.post(path + "/deactivate").expect(200);
        brand.create(Map.of("destination", "https://example.com/c", "title", "C"));
        waypost.run("snapshot-links");

        assertThat(sql("""
                SELECT version, action, destination, state, tags, folder, year(expires_at), valid_until IS NULL
                FROM link_history WHERE brand_id = ? ORDER BY title, version"""))
                .map(Object::toString)
                .containsExactly(
                        "[1, link.created, https://example.com/a, active, [x], null, null, false]",
                        "[2, link.edited, https://example.com/b, active, [x], F, null, false]",
                        "[3, link.edited, https://example.com/b, active, [x], F, 2999, false]",
                        "[4, link.deactivated, https://example.com/b, deactivated, [x], F, 2999, true]",
                        "[1, link.created, https://example.com/c, active, null, null, null, true]");
        assertThat(sql("SELECT DISTINCT changed_by FROM link_history WHERE brand_id = ?"))
                .containsExactly(List.of(made.text("createdBy")));
        assertThat(sql("""
                SELECT destination, count(*) FROM clicks JOIN link_history AS h USING (link_id)
                WHERE h.brand_id = ? AND clicked_at >= changed_at AND (valid_until IS NULL OR clicked_at < valid_until)
                GROUP BY 1 ORDER BY 1"""))
                .containsExactly(List.of("https://example.com/a", "1"), List.of("https://example.com/b", "2"));
    }

    @Test
    void aCampaignsChangeIsARowOfItsOwnHistoryAndNotOfItsLinks() {
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/a"))
                .text("id");
        String code = brand.create(Map.of("campaignId", campaign)).text("code");
        brand.patch("/v1/links/" + code, Map.of("title", "T")).expect(200);
        brand.patch("/v1/campaigns/" + campaign, Map.of("destination", "https://example.com/b"))
                .expect(200);
        waypost.run("snapshot-links");

        assertThat(sql("SELECT action, destination FROM link_history WHERE brand_id = ? ORDER BY version"))
                .map(Object::toString)
                .containsExactly("[link.created, null]", "[link.edited, null]");
        assertThat(
                        sql(
                                "SELECT action, destination, valid_until IS NULL FROM campaign_history WHERE brand_id = ? ORDER BY version"))
                .map(Object::toString)
                .containsExactly(
                        "[campaign.created, https://example.com/a, false]",
                        "[campaign.edited, https://example.com/b, true]");
    }

    private static void tapAndWait(Answer link) {
        waypost.outlastCaches();
        waypost.tap(link.text("code")).expect(302);
        waypost.clock().advance(Duration.ofSeconds(1));
        waypost.drain();
    }

    private List<List<String>> sql(String sql) {
        try (Warehouse.Rows rows = waypost.backend().warehouse().query(sql, List.of(brand.id()))) {
            return rows.stream().toList();
        }
    }
}
