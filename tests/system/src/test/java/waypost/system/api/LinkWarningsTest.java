package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** An answer about a link says what was ignored or overridden, and what keeps the link from redirecting. */
class LinkWarningsTest {
    private static final String SPLIT = """
        "split": [{"name": "a", "weight": 1, "destination": "https://example.com/"},
                  {"name": "b", "weight": 1, "destination": "https://example.com/b"}]""";
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand();

    private String link() {
        return "/v1/links/" + brand.shorten("https://example.com/");
    }

    private String campaign() {
        return brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/{a}/{b}"))
                .expect(201)
                .text("id");
    }

    private String personalLink(String campaignId) {
        return "/v1/links/"
                + brand.create(Map.of("campaignId", campaignId, "values", Map.of("a", "1", "b", "2")))
                        .text("code");
    }

    private static void block(String scope, String target) {
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", scope, "target", target, "reason", "Unpaid"))
                .expect(201);
        waypost.outlastCaches();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                 | {"title": "Sale"}
        ''                 | {"destination": "https://[2001:db8::1]/"}
        host_without_dot   | {"destination": "https://hello"}
        host_without_dot   | {"destination": "https://https//shop.example"}
        expiry_passed      | {"expiresAt": "2020-01-01T00:00:00Z"}
        fallback_unused    | {"fallback": "https://example.com/over"}
        ''                 | {"fallback": "https://example.com/over", "maxClicks": 5}
        utm_overridden     | {"destination": "https://example.com/?utm_source=old", "utm": {"source": "new"}}
        ''                 | {"destination": "https://example.com/?utm_source=a+b#utm_term=x", "utm": {"source": "a b", "term": "y"}}
        utm_overridden     | {"utm": {"term": "new"}, "rules": [{"os": ["ios"], "destination": "https://example.com/?utm_term="}]}
        destination_unused | {"rules": [{"from": "2020-01-01T00:00:00Z", "destination": "https://example.com/all"}]}
        ''                 | {"rules": [{"from": "2090-01-01T00:00:00Z", "destination": "https://example.com/all"}]}
        rule_unused        | {"rules": [{"until": "2020-01-01T00:00:00Z", "destination": "https://example.com/x"}]}
        rule_unused        | {"expiresAt": "2080-01-01T00:00:00Z", "rules": [{"from": "2090-01-01T00:00:00Z", "destination": "https://example.com/x"}]}
        rule_unused        | {"rules": [{"countries": ["IN", "NP"], "destination": "https://example.com/x"}, {"countries": ["IN"], "os": ["ios"], "destination": "https://example.com/y"}]}
        ''                 | {"rules": [{"countries": ["IN"], "os": ["ios"], "destination": "https://example.com/y"}, {"countries": ["IN"], "destination": "https://example.com/x"}]}
        """)
    void anEditWarnsOnlyWhereItMisleadsAndADryRunSaysTheSameFirst(String code, String patch) {
        String link = link();

        Answer preview = brand.patch(link + "?dryRun=true", patch).expect(200);
        assertThat(brand.get(link).number("version")).isEqualTo(1);
        Answer saved = brand.patch(link, patch).expect(200);

        assertThat(String.join(" ", saved.warnings())).isEqualTo(code);
        assertThat(preview.field("warnings")).isEqualTo(saved.field("warnings"));
    }

    @Test
    void aDestinationBehindASplitIsSaidToGetNoTapsButNotInHistory() {
        Answer made = brand.create("{\"destination\": \"https://example.com/\", " + SPLIT + "}");
        String link = "/v1/links/" + made.text("code");
        assertThat(made.warnings()).isEmpty();

        assertThat(brand.patch(link, Map.of("destination", "https://example.com/b"))
                        .warnings())
                .containsExactly("destination_unused");
        assertThat(brand.patch(link, Map.of("destination", "https://example.com/new"))
                        .text("warnings/0/detail"))
                .startsWith("The new destination gets no taps");

        assertThat(brand.get(link).warnings()).containsExactly("destination_unused");
        assertThat(brand.get(link + "/history").expect(200).body())
                .contains("/new")
                .doesNotContain("warnings");
        assertThat(brand.get("/v1/audit").expect(200).body()).contains("/new").doesNotContain("warnings");
    }

    @Test
    void aCampaignsLinkSaysWhatItsCampaignOverridesAndWhichValuesGoUnused() {
        String id = campaign();
        String link = personalLink(id);
        assertThat(brand.patch(link, "{\"expiresAt\": null}").warnings()).containsExactly("campaign_expiry_applies");

        brand.patch("/v1/campaigns/" + id, Map.of("destination", "https://example.com/{a}"))
                .expect(200);
        assertThat(brand.patch(link, Map.of("values", Map.of("a", "3"))).warnings())
                .isEmpty();
        assertThat(brand.patch(link, Map.of("values", Map.of("b", "4"))).warnings())
                .containsExactly("values_unused");
        assertThat(brand.patch(link, Map.of("destination", "https://example.com/own"))
                        .warnings())
                .containsExactly("values_unused");
    }

    @Test
    void manyUnusedRulesAreCountedAndNotEachNamed() {
        Map<String, Object> rule = Map.of("os", List.of("ios"), "destination", "https://example.com/ios");

        Answer saved = brand.patch(link(), Map.of("rules", Collections.nCopies(50, rule)));

        assertThat(saved.warnings()).hasSize(4);
        assertThat(saved.text("warnings/3/detail")).startsWith("46 later rules");
    }

    @Test
    void aCapThatIsAlreadyReachedIsSaidToEndTheLink() {
        String code = brand.shorten("https://example.com/");
        waypost.tap(code);
        waypost.tap(code);
        brand.awaitClicks("/v1/links/" + code + "/stats", 2);

        assertThat(brand.patch("/v1/links/" + code, Map.of("maxClicks", 3)).warnings())
                .isEmpty();
        assertThat(brand.patch("/v1/links/" + code, Map.of("maxClicks", 2)).warnings())
                .containsExactly("cap_passed");
        assertThat(brand.post("/v1/links/" + code + "/reactivate").warnings()).containsExactly("cap_reached");
    }

    @Test
    void aDryRunMakesTheChecksButUsesNoCodeKeyOrQuota() {
        BrandClient small = waypost.newBrand(Map.of("linksPerMonth", 1));
        ApiClient keyed = small.with("idempotency-key", "one");
        String alias = Tokens.random(12);
        Map<String, String> request = Map.of("destination", "https://hello", "alias", alias);

        assertThat(keyed.post("/v1/links?dryRun=true", request).expect(201).warnings())
                .containsExactly("host_without_dot");
        small.post("/v1/links?dryRun=yes", request).expect(422);
        small.post("/v1/links?dryRun", request).expect(422);
        small.get("/v1/links/" + alias).expect(404);

        keyed.post("/v1/links", Map.of("destination", "https://example.com/", "alias", alias))
                .expect(201);
        assertThat(brand.post("/v1/links?dryRun=true", request).expect(409).text("code"))
                .isEqualTo("alias_taken");
        brand.with("if-match", "7")
                .patch(link() + "?dryRun=true", Map.of("title", "Sale"))
                .expect(412);
    }

    @Test
    void aBlockedLinkShowsItsOwnStopAndSaysThatTheBlockHolds() {
        String link = link();
        block("link", brand.get(link).text("shortUrl"));

        Answer stopped = brand.post(link + "/deactivate");
        assertThat(stopped.text("stoppedBy/0")).isEqualTo("link");
        assertThat(stopped.warnings()).containsExactly("blocked");

        Answer restarted = brand.post(link + "/reactivate");
        assertThat(restarted.field("stoppedBy")).isEmpty();
        assertThat(restarted.text("warnings/0/detail")).isEqualTo("The link is blocked: Unpaid.");
    }

    @Test
    void aRestartNamesWhatStillStopsTheLink() {
        String id = campaign();
        String personal = personalLink(id);
        brand.post("/v1/campaigns/" + id + "/deactivate").expect(200);
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        brand.create(Map.of("destination", "https://example.com/", "domain", domain, "alias", "sale"));
        brand.delete("/v1/domains/" + domain);
        String expired = link();
        brand.patch(expired, Map.of("expiresAt", "2020-01-01T00:00:00Z"));

        assertThat(brand.post(personal + "/reactivate").warnings()).containsExactly("campaign_stopped");
        Answer onLostDomain = brand.post("/v1/links/sale/reactivate?domain=" + domain);
        assertThat(onLostDomain.warnings()).containsExactly("domain_lost");
        assertThat(onLostDomain.text("stoppedBy/0")).isEqualTo("domain");
        assertThat(brand.post(expired + "/deactivate").warnings()).isEmpty();
        assertThat(brand.post(expired + "/reactivate").warnings()).containsExactly("expired");
    }

    @Test
    void whateverABlockedBrandMakesIsSaidNotToRedirect() {
        String link = link();
        block("brand", brand.id());
        Map<String, String> request = Map.of("destination", "https://example.com/");

        assertThat(List.of(
                        brand.create(request),
                        brand.patch(link, Map.of("title", "Sale")),
                        brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://example.com/")),
                        brand.post("/v1/campaigns/" + campaign() + "/jobs", Map.of()),
                        brand.post("/v1/imports", Map.of())))
                .allSatisfy(
                        answer -> assertThat(answer.text("warnings/0/detail")).startsWith("The brand is blocked"));
        assertThat(brand.post("/v1/links/batch", Map.of("links", List.of(request)))
                        .text("items/0/warnings/0/code"))
                .isEqualTo("blocked");
    }

    @Test
    void historyAndTheAuditLogSayWhatBecameOfThePassword() {
        String link = link();
        Stream.of("\"first-secret\"", "\"second-secret\"", "null")
                .forEach(password ->
                        brand.patch(link, "{\"password\": " + password + "}").expect(200));
        brand.patch(link, Map.of("title", "Sale")).expect(200);

        for (Answer log : List.of(brand.get(link + "/history"), brand.get("/v1/audit"))) {
            assertThat(log.json().findValuesAsText("passwordChange")).containsExactly("removed", "changed", "set");
            assertThat(log.body()).doesNotContain("-secret", "salt", "hash");
        }
    }

    @Test
    void aHostThatIsNoLongerAllowedStopsOnlyTheEditsThatBringIt() {
        String link = link();
        String campaign = "/v1/campaigns/" + campaign();
        waypost.operator()
                .patch("/v1/admin/brands/" + brand.id(), Map.of("destinationHosts", List.of("shop.example")))
                .expect(200);

        brand.patch(link, Map.of("title", "Sale")).expect(200);
        brand.patch(campaign, Map.of("name", "Autumn")).expect(200);
        for (String path : List.of(link, campaign)) {
            assertThat(brand.patch(path, Map.of("destination", "https://example.com/new"))
                            .expect(422)
                            .text("code"))
                    .isEqualTo("host_not_allowed");
        }
    }
}
