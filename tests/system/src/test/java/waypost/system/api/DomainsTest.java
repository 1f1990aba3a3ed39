package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Registering, setting up, moving and releasing branded domains, with ownership verified by the operator. */
class DomainsTest {
    private final Waypost waypost = Waypost.shared();
    private final ApiClient operator = waypost.operator();
    private final BrandClient brand = waypost.newBrand();
    private final String name = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
    private final String path = "/v1/domains/" + name;
    private final String verify = "/v1/admin/domains/" + name + "/verify";

    @Test
    void aDomainTakesLinksOnlyOnceVerified() {
        Answer registered = register(brand);
        assertThat(registered.text("state")).isEqualTo("unverified");
        assertThat(registered.text("dnsRecords/0/name")).isEqualTo("_waypost." + name);
        assertThat(brand.post("/v1/links", link("a")).expect(422).text("code")).isEqualTo("domain_not_verified");

        assertThat(operator.post(verify).expect(200).text("verifiedBy")).isEqualTo("operator");

        assertThat(waypost.tap(brand.create(link("a")).text("shortUrl")).location())
                .isEqualTo("https://example.com/a");
        assertThat(brand.get("/v1/domains").each("domain")).containsExactly(name);
    }

    @Test
    void anInternationalNameAnswersInItsAsciiSpelling() {
        brand.post("/v1/domains", Map.of("domain", "Bücher." + name + ".", "rootRedirect", "https://example.com/books"))
                .expect(201);
        operator.post("/v1/admin/domains/b%C3%BCcher." + name + "/verify").expect(200);

        assertThat(brand.get("/v1/domains/xn--bcher-kva." + name).text("state")).isEqualTo("verified");
        assertThat(waypost.tap("http://xn--bcher-kva." + name + "/").location()).isEqualTo("https://example.com/books");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "127.0.0.1",
                "~",
                "",
                "192.0.2.1",
                "[::1]",
                "example",
                "*.shop.example",
                "https://go.example",
                "go.example/a",
                "go.example:80",
                "my_shop.example",
                "-go.example",
                "go..example",
                "a-name-that-is-too-long-to-be-the-common-name.of-a-certificate.example"
            })
    void refusesWhatNoBrandCanOwn(String domain) {
        assertThat(brand.post("/v1/domains", Map.of("domain", domain))
                        .expect(422)
                        .text("field"))
                .isEqualTo("domain");
    }

    @Test
    void servesItsRedirectsAndFiles() {
        register(brand);
        operator.post(verify).expect(200);
        brand.patch(path, """
                {"rootRedirect": "https://example.com/", "unknownRedirect": "https://example.com/lost",
                 "robotsTxt": "User-agent: *\\nDisallow: /\\n",
                 "appleAppSiteAssociation": {"applinks": {"apps": [], "details": [{"appIDs": ["T.app"]}]}},
                 "assetLinks": [{"relation": ["delegate_permission/common.handle_all_urls"]}]}""").expect(200);

        assertThat(open("/").expect(303).location()).isEqualTo("https://example.com/");
        assertThat(open("/nothing").expect(303).location()).isEqualTo("https://example.com/lost");
        assertThat(open("/robots.txt").body()).isEqualTo("User-agent: *\nDisallow: /\n");
        assertThat(open("/.well-known/apple-app-site-association").body())
                .isEqualTo("{\"applinks\":{\"apps\":[],\"details\":[{\"appIDs\":[\"T.app\"]}]}}");
        assertThat(open("/.well-known/assetlinks.json").header("content-type")).isEqualTo("application/json");

        brand.with("if-match", "1").patch(path, "{\"unknownRedirect\": null}").expect(412);
        brand.patch(path, "{\"unknownRedirect\": null}").expect(200);
        waypost.outlastCaches();
        open("/nothing").expect(404);
        open("/").expect(303);
    }

    @Test
    void theLargestFilesCanBeStoredAndEdited() {
        register(brand);
        operator.post(verify).expect(200);
        for (String letter : List.of("a", "b")) {
            brand.patch(
                            path,
                            Map.of(
                                    "robotsTxt", letter.repeat(16_380),
                                    "appleAppSiteAssociation", Map.of("a", letter.repeat(131_050)),
                                    "assetLinks", List.of(letter.repeat(32_750)),
                                    "rootRedirect", "https://example.com/" + letter.repeat(8_100),
                                    "unknownRedirect", "https://example.com/" + letter.repeat(8_100)))
                    .expect(200);
        }
        assertThat(brand.patch(path, Map.of("robotsTxt", "a".repeat(16_385)))
                        .expect(422)
                        .text("detail"))
                .contains("16 KB");
    }

    @Test
    void redirectsPassTheChecksOnDestinations() {
        BrandClient narrow = waypost.newBrand(Map.of("destinationHosts", List.of("shop.example", name)));
        register(narrow);

        assertThat(narrow.patch(path, Map.of("rootRedirect", "https://other.example/"))
                        .text("code"))
                .isEqualTo("host_not_allowed");
        assertThat(narrow.patch(path, Map.of("unknownRedirect", "https://" + name + "/x"))
                        .text("code"))
                .isEqualTo("own_domain");
        narrow.patch(path, Map.of("assetLinks", "[]")).expect(422);
    }

    @Test
    void anIdleClaimLocksNobodyOut() {
        BrandClient squatter = waypost.newBrand();
        register(squatter);
        register(brand);

        assertThat(operator.post(verify).expect(422).text("detail")).contains(squatter.id(), brand.id());
        operator.post(verify, Map.of("brandId", brand.id())).expect(200);
        squatter.patch(path, Map.of("rootRedirect", "https://example.com/mine")).expect(200);
        squatter.delete(path).expect(204);

        open("/").expect(404);
        brand.create(link("a"));
        assertThat(operator.get("/v1/admin/domains?domain=" + name).each("brandId"))
                .containsExactly(brand.id());
    }

    @Test
    void oldCodesStayRetiredWhenADomainChangesHands() {
        register(brand);
        operator.post(verify).expect(200);
        brand.create(link("old"));
        BrandClient buyer = waypost.newBrand();
        register(buyer);

        assertThat(operator.post(verify, Map.of("brandId", buyer.id()))
                        .expect(409)
                        .text("code"))
                .isEqualTo("domain_taken");
        operator.post(verify, Map.of("brandId", buyer.id(), "takeOver", true)).expect(200);

        open("/old").expect(410);
        buyer.post("/v1/links", link("old")).expect(409);
        assertThat(brand.get(path).text("state")).isEqualTo("unverified");
        assertThat(actions(brand)).containsExactly("domain.registered", "domain.verified", "domain.lost");
    }

    @Test
    void releasingADomainStopsItsLinks() {
        register(brand);
        operator.post(verify).expect(200);
        brand.create(link("a"));
        String campaign = brand.post(
                        "/v1/campaigns",
                        Map.of("name", "Sale", "destination", "https://shop.example/{id}", "domain", name))
                .expect(201)
                .text("id");

        waypost.newBrand().delete(path).expect(404);
        brand.delete(path).expect(204);

        open("/a").expect(410);
        assertThat(brand.get("/v1/campaigns/" + campaign).text("state")).isEqualTo("deactivated");
        brand.get(path).expect(404);
        assertThat(actions(brand)).contains("domain.released");
    }

    @Test
    void registeringTwiceKeepsTheFirstProof() {
        assertThat(register(brand).text("dnsRecords/0/value"))
                .isEqualTo(register(brand).text("dnsRecords/0/value"));
        brand.post("/v1/domains", Map.of("domain", name, "robotsTxt", "#")).expect(409);
    }

    private Answer register(BrandClient claimant) {
        return claimant.post("/v1/domains", Map.of("domain", name)).expect(201);
    }

    private Map<String, String> link(String alias) {
        return Map.of("destination", "https://example.com/" + alias, "domain", name, "alias", alias);
    }

    private Answer open(String target) {
        return waypost.tap("http://" + name + target);
    }

    private static List<String> actions(BrandClient tenant) {
        return tenant.get("/v1/audit").each("action").reversed().stream()
                .filter(action -> action.startsWith("domain."))
                .toList();
    }
}
