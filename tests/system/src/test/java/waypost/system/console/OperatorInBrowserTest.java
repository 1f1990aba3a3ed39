package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class OperatorInBrowserTest {
    private final Waypost waypost = Waypost.fresh();
    private final Tab tab = Tab.signedIn(waypost, waypost.operatorKey());

    @AfterEach
    void close() {
        try (waypost) {
            tab.close();
        }
    }

    @Test
    void aReportedLinkIsBlockedAppealedAndCleared() {
        BrandClient brand = waypost.newBrand();
        String link = brand.create(Map.of("alias", "prize-draw", "destination", "https://shop.example/"))
                .text("shortUrl");
        tab.shows("Nothing is waiting");
        waypost.anonymous()
                .post("/v1/reports", Map.of("shortUrl", link, "category", "phishing", "details", MARKUP))
                .expect(202);

        tab.page().reload();
        assertThat(tab.row("prize")).containsText(MARKUP);
        tab.press("Block").type("Reason", "Fraud " + MARKUP).confirm("Block").shows("Nothing is waiting");
        waypost.tap(link).expect(403);

        try (Tab owner = Tab.signedIn(waypost, brand.key())) {
            owner.row("prize").locator("a.short").click();
            owner.shows("Blocked: Fraud " + MARKUP)
                    .press("Appeal")
                    .type("Why should this link work?", "Ours " + MARKUP);
            owner.confirm("Send appeal").shows("Waiting for the operator");
        }
        tab.page().reload();
        tab.shows("Ours " + MARKUP).press("Clear").confirm("Clear").follow("Decided");
        assertThat(tab.row("prize")).containsText("Cleared");
        waypost.outlastCaches();
        waypost.tap(link).expect(302);
    }

    @Test
    void aHostIsLookedUpBlockedAndFreed() {
        String code = waypost.newBrand(Map.of("name", MARKUP)).shorten("https://pay.bad.example/");

        assertThat(tab.open("Screening")
                        .type("Host", "bad.example")
                        .press("Search")
                        .row(code))
                .containsText(MARKUP);
        tab.press("Block bad.example").type("Reason", "Malware").press("Block").confirm("Block anyway");
        waypost.outlastCaches();
        waypost.tap(code).expect(403);
        tab.open("Explain")
                .type("Short link", waypost.url() + "/" + code)
                .press("Explain")
                .shows("It is blocked", "Malware");

        tab.open("Blocks").pressIn("bad.example", "Lift").confirm("Lift block").shows("Nothing is blocked");
        waypost.outlastCaches();
        waypost.tap(code).expect(302);
        tab.open("Activity").shows("bad.example");
    }

    @Test
    void aBrandIsLetInLimitedAndSuspended() {
        tab.open("Brands")
                .press("New brand")
                .type("Name", MARKUP)
                .type("Links may lead to", "shop.example, *.shop.example");
        String key = tab.confirm("Create brand").takeSecret("brand’s first key");
        ApiClient brand = waypost.withKey(key);
        brand.post("/v1/links", Map.of("destination", "https://www.shop.example/"))
                .expect(201);

        tab.follow(MARKUP)
                .type("New links a month", "500")
                .press("Save changes")
                .shows("Brand saved");
        assertThat(brand.get("/v1/brand").number("linksPerMonth")).isEqualTo(500);
        assertThat(tab.follow("Links").row("www.shop.example")).isVisible();

        tab.press("Suspend").type("Reason", "Unpaid").confirm("Suspend").shows("Suspended: Unpaid");
        waypost.outlastCaches();
        try (Tab owner = Tab.signedIn(waypost, key)) {
            owner.shows("This brand is suspended");
        }
        tab.press("Resume").shows("Brand resumed");
        assertThat(brand.get("/v1/brand").field("suspension").isNull()).isTrue();
    }
}
