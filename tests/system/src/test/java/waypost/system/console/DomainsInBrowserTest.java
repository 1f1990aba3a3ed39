package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;
import waypost.system.support.standin.LoopbackDns;

@Tag("heavy")
class DomainsInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final String name = "Shop " + Tokens.random(8);
    private final BrandClient brand = waypost.newBrand(Map.of("name", name));

    @AutoClose
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    private final String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";

    @Test
    void theAppleFileIsServedAsItWasSaved() {
        brand.post(
                        "/v1/domains",
                        Map.of(
                                "domain",
                                domain,
                                "appleAppSiteAssociation",
                                Map.of("applinks", Map.of("old", 1), "webcredentials", Map.of())))
                .expect(201);
        verify();
        String file = "{\"applinks\":{\"new\":null}}";

        tab.open("Domains")
                .press("Edit")
                .unfold("Files for crawlers")
                .type("apple-app-site-association", file)
                .confirm("Save changes")
                .shows("Domain saved");

        waypost.outlastCaches();
        assertThat(waypost.tap("http://" + domain + "/.well-known/apple-app-site-association")
                        .body())
                .isEqualTo(file);
    }

    @Test
    void withNoResolverTheRowSendsOneToTheOperatorAndThenUpdatesByItself() {
        tab.open("Domains")
                .press("Add a domain")
                .type("Domain", domain)
                .confirm("Add domain")
                .shows("Unverified", "Ask the operator to verify");
        assertThat(tab.button("Check now")).hasCount(0);

        verify();

        assertThat(tab.row(domain).locator(".badge")).hasText("Verified");
    }

    @Test
    void aFailedLookUpIsShown() {
        try (LoopbackDns dns = new LoopbackDns();
                Waypost resolving = Waypost.fresh(Waypost.OPTIONS.with("DNS_RESOLVER", dns.address()), Instant.now());
                Tab owner = Tab.signedIn(resolving, resolving.newBrand().key())) {
            dns.fail("_waypost." + domain);
            owner.open("Domains")
                    .press("Add a domain")
                    .type("Domain", domain)
                    .confirm("Add domain")
                    .press("Check now")
                    .shows("within a minute");

            resolving.run("advance-domains");

            owner.shows("The look-up of _waypost." + domain + " failed");
        }
    }

    @Test
    void givingUpAndTakingOverSayHowManyLinksStop() {
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        verify();
        brand.create(Map.of("destination", "https://example.com/", "domain", domain));
        waypost.newBrand().post("/v1/domains", Map.of("domain", domain)).expect(201);

        tab.open("Domains").press("Give up").shows("has 1 link on " + domain);
        try (Tab operator = Tab.signedIn(waypost, waypost.operatorKey())) {
            operator.open("Domains").type("Search by domain or brand", domain);
            assertThat(operator.page().locator("tbody > tr")).hasCount(2);
            operator.pressIn(domain, "Verify").shows(name + " has 1 link on").confirm("Take it over");
        }

        assertThat(brand.get("/v1/domains/" + domain).text("state")).isEqualTo("unverified");
    }

    private void verify() {
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
    }
}
