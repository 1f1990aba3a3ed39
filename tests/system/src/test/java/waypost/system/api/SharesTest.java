package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Making, listing and ending shares. */
class SharesTest {
    private static final String SHARES = "/v1/shares";
    private static final Map<String, String> TAG = Map.of("tag", "sale");

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();

    @Test
    void aLinkIsNamedByItsCodeOrItsShortUrlAndOnlyByItsOwner() {
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        String shortUrl = brand.create(Map.of("destination", "https://example.com/", "domain", domain, "alias", "tea"))
                .text("shortUrl");

        for (Map<String, String> request : List.of(Map.of("link", "tea", "domain", domain), Map.of("link", shortUrl))) {
            Answer share = brand.post(SHARES, request).expect(201);
            assertThat(List.of(share.text("kind"), share.text("name"), share.text("link")))
                    .containsExactly("link", shortUrl, "tea");
            assertThat(share.text("url")).matches(waypost.url() + "/v1/shared/\\w{48}");
            waypost.newBrand().post(SHARES, request).expect(404);
        }
        brand.post(SHARES, Map.of("link", "tea")).expect(404);
        brand.post(SHARES, Map.of("link", shortUrl, "domain", "other.example")).expect(422);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                | 422 | exactly one
            {"tag": "a", "folder": "b"}                       | 422 | exactly one
            {"folder": "None"}                                | 422 | without a folder
            {"tag": " "}                                      | 422 | 1 to 64
            {"tag": "a", "domain": "go.example"}              | 422 | only with a link
            {"tag": "a", "expiresAt": "2020-01-01T00:00:00Z"} | 422 | in the future
            {"tag": "a", "expiresAt": "9000-01-01T00:00:00Z"} | 422 | 100 years
            {"campaignId": "cmp_absent"}                      | 404 | campaign
            {"link": ""}                                      | 404 | link
            """)
    void aBadRequestIsExplainedAndMakesNothing(String request, int status, String advice) {
        assertThat(brand.post(SHARES, request).expect(status).text("detail")).contains(advice);
        assertThat(brand.get(SHARES).each("id")).isEmpty();
    }

    @Test
    void aRepeatGivesTheSameAddress() {
        ApiClient keyed = brand.with("idempotency-key", "once");

        assertThat(keyed.post(SHARES, TAG).expect(201).text("url"))
                .isEqualTo(keyed.post(SHARES, TAG).expect(201).text("url"));
        assertThat(brand.get("/v1/audit").each("action")).containsOnlyOnce("share.created");
    }

    @Test
    void theListHasEachStateAndOnlyAddressesThatWork() {
        String active = brand.post(SHARES, TAG).text("url");
        Answer ended = brand.post(SHARES, TAG);
        brand.post(
                        SHARES,
                        Map.of(
                                "folder",
                                "Posters",
                                "expiresAt",
                                waypost.clock().instant().plusSeconds(60).toString()))
                .expect(201);
        brand.delete(SHARES + "/" + ended.text("id")).expect(204);
        brand.delete(SHARES + "/" + ended.text("id")).expect(204);
        waypost.clock().advance(Duration.ofSeconds(61));

        Answer list = brand.get(SHARES);
        assertThat(list.each("state")).containsExactly("expired", "ended", "active");
        assertThat(list.body()).containsOnlyOnce("/v1/shared/").contains(active);
        Answer audit = brand.get("/v1/audit");
        assertThat(audit.each("action")).containsOnlyOnce("share.ended");
        assertThat(audit.text("items/0/subjectName")).isEqualTo("sale");
        assertThat(audit.body()).doesNotContain(active.substring(active.length() - 32));
    }

    @Test
    void aSuspendedBrandCanEndAShareButMakesNone() {
        String id = brand.post(SHARES, TAG).text("id");
        waypost.operator()
                .post("/v1/admin/brands/" + brand.id() + "/suspend", Map.of("reason", "Unpaid"))
                .expect(200);

        brand.post(SHARES, TAG).expect(403);
        brand.delete(SHARES + "/" + id).expect(204);
    }

    @Test
    @Tag("slow")
    void aBrandHasAtMost200ActiveShares() {
        for (int i = 0; i < 199; i++) {
            brand.post(SHARES, TAG).expect(201);
        }
        ApiClient keyed = brand.with("idempotency-key", "last");
        String last = keyed.post(SHARES, TAG).expect(201).text("id");

        assertThat(brand.post(SHARES, TAG).expect(409).text("code")).isEqualTo("too_many_shares");
        assertThat(keyed.post(SHARES, TAG).expect(201).text("id")).isEqualTo(last);
        brand.delete(SHARES + "/" + last).expect(204);
        brand.post(SHARES, TAG).expect(201);
    }
}
