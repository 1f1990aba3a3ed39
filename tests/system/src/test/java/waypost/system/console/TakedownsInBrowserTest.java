package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class TakedownsInBrowserTest {
    private final Waypost waypost = Waypost.fresh();
    private final BrandClient brand = waypost.newBrand(Map.of("name", "Tea Shop"));
    private final String link = brand.create(
                    Map.of("alias", "prize-draw", "destination", "https://pay.bad.example/login"))
            .text("shortUrl");
    private final Tab tab = Tab.signedIn(waypost, waypost.operatorKey());

    @AfterEach
    void close() {
        try (waypost) {
            tab.close();
        }
    }

    private void block(String scope, String target, String reason) {
        waypost.operator()
                .post("/v1/admin/blocks", Map.of("scope", scope, "target", target, "reason", reason))
                .expect(201);
    }

    private void reportAndReload() {
        waypost.viewer().post("/v1/reports", Map.of("shortUrl", link)).expect(202);
        tab.page().reload();
        assertThat(tab.row("prize")).isVisible();
    }

    @Test
    void aStaleRowLiftsNothingAndClearSaysWhatStays() {
        reportAndReload();
        block("link", link, "Colleague");
        block("host", "bad.example", "Taken over");

        tab.expectFailure("412")
                .press("Warn viewers")
                .type("Reason", "Odd")
                .press("Warn viewers")
                .shows("Nothing was changed");
        assertThat(brand.get("/v1/links/prize-draw").text("reason")).isEqualTo("Colleague");

        tab.confirm("Cancel")
                .press("Clear")
                .shows("This lifts its block, “Colleague”", "The block on the host bad.example stays");
        tab.confirm("Clear").shows("Decided, but still blocked");
    }

    @Test
    void aReviewShowsWhereTheLinkLedAndIsFoundByThat() {
        reportAndReload();
        brand.patch("/v1/links/prize-draw", Map.of("destination", "https://shop.example/harmless"))
                .expect(200);

        tab.type("Search reviews", "nowhere").shows("Nothing matches").type("Search reviews", "pay.bad");
        tab.shows("Changed since reported", "https://pay.bad.example/login", "https://shop.example/harmless");
    }

    @Test
    void screeningRefreshesAndTakesAPastedUrl() {
        tab.open("Screening").press("Refresh now").shows("A refresh is queued");
        tab.type("Host", "https://pay.bad.example/other?x=1").press("Search");
        assertThat(tab.row("prize")).containsText("Tea Shop");
        assertThat(tab.button("Block pay.bad.example")).isVisible();
    }

    @Test
    void aTopLevelNameIsBlockedOnlyOnceItsReachIsToldAndItsReasonIsCorrected() {
        tab.open("Blocks").press("New block").choose("What to block", "A destination host, with its subdomains");
        tab.type("Target", "example")
                .type("Reason", "Fishing")
                .press("Block")
                .shows("whole top-level name", "at least 1 link");
        assertThat(brand.get("/v1/links/prize-draw").text("state")).isEqualTo("active");
        tab.confirm("Block anyway");

        tab.press("New block").choose("What to block", "A destination host, with its subdomains");
        tab.type("Target", "example").type("Reason", "Phishing").press("Block").shows("replaces that reason");
        tab.confirm("Block anyway").shows("Reason changed");
        assertThat(brand.get("/v1/links/prize-draw").text("reason")).isEqualTo("Phishing");
    }

    @Test
    void aCampaignIsBlockedByNameAppealedAndClearedWithAReason() {
        brand.post("/v1/campaigns", Map.of("name", "Holi", "destination", "https://shop.example/"))
                .expect(201);
        tab.open("Brands").follow("Tea Shop").follow("Campaigns").pressIn("Holi", "Block");
        tab.type("Reason", "Spam").press("Block").confirm("Block anyway");

        try (Tab owner = Tab.signedIn(waypost, brand.key())) {
            owner.open("Campaigns").follow("Holi").press("Appeal").type("Why should this campaign work?", "Ours");
            owner.confirm("Send appeal").shows("Waiting for the operator");
            tab.open("Reviews")
                    .shows("Holi", "Whole campaign")
                    .press("Clear")
                    .type("Reason", "Our mistake")
                    .confirm("Clear");
            owner.page().reload();
            owner.shows("Cleared: Our mistake");
        }
    }

    @Test
    void aBlockedBrandShowsAsBlockedAppealsAndIsFreed() {
        block("brand", brand.id(), "Fraud");
        try (Tab owner = Tab.signedIn(waypost, brand.key())) {
            owner.open("Settings").press("Appeal").type("Why should this brand’s links work?", "Ours");
            owner.confirm("Send appeal").shows("Waiting for the operator");
        }

        assertThat(tab.open("Brands").type("Search brands", "tea").row("Tea Shop"))
                .containsText("Blocked");
        tab.follow("Tea Shop")
                .shows("Blocked: Fraud")
                .press("Lift block")
                .shows("at least 1 link")
                .confirm("Lift block");
        tab.shows("Block its links").open("Reviews").shows("Nothing is waiting");
    }

    @Test
    void aFailedPreviewStopsNeitherABlockNorItsLifting() {
        tab.expectFailure("500")
                .page()
                .route(
                        url -> url.contains("dryRun"),
                        route -> route.fulfill(new Route.FulfillOptions().setStatus(500)));

        tab.open("Blocks")
                .press("New block")
                .type("Target", link)
                .type("Reason", "Spam")
                .press("Block")
                .shows("could not say");
        tab.confirm("Block anyway");
        assertThat(brand.get("/v1/links/prize-draw").text("state")).isEqualTo("blocked");

        tab.pressIn("prize", "Lift")
                .shows("could not say")
                .confirm("Lift block")
                .shows("Block lifted");
        assertThat(brand.get("/v1/links/prize-draw").text("state")).isEqualTo("active");
    }
}
