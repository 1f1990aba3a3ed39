package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** The pages of links, campaigns and jobs ask before an edit that would mislead, and report only what happened. */
@Tag("heavy")
class WarningsInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    private Tab visit(String place) {
        tab.page().navigate(waypost.url() + "/console/#/" + place);
        return tab;
    }

    @Test
    void onlyTheEditThatBringsAWarningIsAskedAbout() {
        String code = brand.create("""
        {"destination": "https://example.com/", "split": [
            {"name": "a", "weight": 1, "destination": "https://example.com/a"},
            {"name": "b", "weight": 1, "destination": "https://example.com/b"}]}""").text("code");
        brand.post("/v1/links/" + code + "/deactivate").expect(200);
        visit("links/localhost/" + code + "/settings").shows("The destination gets no taps");

        tab.type("Title", "Poster").press("Save changes").shows("Link saved", "The link is stopped");
        assertThat(tab.page().locator("header .link-title")).hasText("Poster");
        tab.type("Destination", "https://example.com/new")
                .press("Save changes")
                .shows("The new destination gets no taps");
        assertThat(brand.get("/v1/links/" + code).text("destination")).isEqualTo("https://example.com/");

        tab.press("Save changes anyway");
        assertThat(tab.page().locator("header .leads-to")).hasText("https://example.com/new");
    }

    @Test
    void aPastExpiryIsAskedAboutFirst() {
        String code = brand.shorten("https://example.com/");
        visit("links/localhost/" + code + "/settings");
        tab.type("Expires (Asia/Kolkata)", "2020-01-01T10:00")
                .press("Save changes")
                .shows("the link ends at once");
        assertThat(brand.get("/v1/links/" + code).text("state")).isEqualTo("active");
        tab.press("Save changes anyway").shows("Link saved");

        String campaign = new Uploads(brand, waypost.anonymous()).campaign();
        visit(campaign.substring("/v1/".length()) + "/settings").shows("Sends");
        tab.type("Expires (Asia/Kolkata)", "2020-01-01T10:00")
                .press("Save changes")
                .shows("links end at once");
        assertThat(brand.get(campaign).text("state")).isEqualTo("active");
    }

    @Test
    void tooManyLinksToCheckIsSaidAfterTheSaveAndNotAskedAbout() {
        String campaign = new Uploads(brand, waypost.anonymous()).campaign();
        brand.post(
                        "/v1/links/batch",
                        Map.of("links", Collections.nCopies(501, Map.of("destination", "https://example.com/"))))
                .expect(200);
        visit(campaign.substring("/v1/".length()) + "/settings").shows("Sends");

        tab.type("Expires (Asia/Kolkata)", "2090-01-01T10:00")
                .press("Save changes")
                .shows("Campaign saved", "too many links to check");

        assertThat(brand.get(campaign).text("expiresAt")).startsWith("2090");
    }

    @Test
    void aPasswordCannotBeBothGivenAndRemovedAndHistoryShowsItsChange() {
        String code = brand.create(Map.of("destination", "https://example.com/", "password", "first"))
                .text("code");
        visit("links/localhost/" + code + "/settings");

        tab.type("New password", "second")
                .tick("Remove the password")
                .press("Save changes")
                .shows("not both");
        assertThat(brand.get("/v1/links/" + code).number("version")).isEqualTo(1);

        tab.field("Remove the password").uncheck();
        tab.press("Save changes").shows("Link saved").follow("History");
        assertThat(tab.page().locator(".timeline")).containsText(Pattern.compile("Password.*changed"));
    }

    @Test
    void theButtonFollowsABlockedLinksOwnStop() {
        Answer link = brand.create(Map.of("destination", "https://example.com/"));
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", "link", "target", link.text("shortUrl"), "reason", "Unpaid"))
                .expect(201);
        visit("links/localhost/" + link.text("code"));

        tab.press("Stop").confirm("Stop link").shows("Your stop is recorded", "still see the block");
        tab.press("Restart").shows("the link still does not work", "The link is blocked: Unpaid");

        assertThat(tab.button("Stop")).isVisible();
    }

    @Test
    void aLinkOnALostDomainSaysSoAndOffersNoRestart() {
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        brand.create(Map.of("destination", "https://example.com/", "domain", domain, "alias", "sale"));
        brand.delete("/v1/domains/" + domain);

        visit("links/" + domain + "/sale").shows("no longer one of this brand’s verified domains");

        assertThat(tab.button("Restart")).hasCount(0);
    }

    @Test
    void explainReadsAMessageAndShowsABadCountryAtItsField() {
        Answer link = brand.create(Map.of("destination", "https://example.com/sale", "maxClicks", 50));
        tab.open("Explain").type("Short link", "Hi, your offer: " + link.text("shortUrl") + ". Bye");
        tab.press("Explain").shows("It redirects", "cap of 50");

        tab.expectFailure("422").type("Viewer’s country", "UK").press("Explain").shows("two-letter");

        assertThat(tab.page().locator("[aria-invalid]")).hasValue("UK");
        assertThat(tab.page().getByText("could not be loaded")).hasCount(0);
    }

    @Test
    void aChecksWarningsComeBeforeTheOfferToMakeLinks() {
        String campaign = new Uploads(brand, waypost.anonymous()).campaign();
        brand.post(campaign + "/deactivate").expect(200);

        visit(campaign.substring("/v1/".length()))
                .upload("list.csv", "customer_id,destination\n1,https://shop.example/a\n");

        tab.shows("is stopped, so none of its links redirects", "own destination is used", "read the warnings above");
    }
}
