package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import java.time.Duration;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class SharesInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final String code = brand.create(Map.of("destination", "https://shop.example/", "title", MARKUP))
            .text("code");

    @Test
    void aReportIsSharedCopiedAgainAndEnded() {
        try (Tab tab = Tab.signedIn(waypost, brand.key())) {
            tab.page().locator("a.short").click();
            String url = tab.press("Share")
                    .type("Expires (Asia/Kolkata)", "2099-01-31T19:00")
                    .confirm("Make address")
                    .copy("Copy the address");
            waypost.viewer().get(url).expect(200);
            Assertions.assertThat(brand.get("/v1/shares").text("items/0/expiresAt"))
                    .isEqualTo("2099-01-31T13:30:00Z");

            tab.press("Done").open("Shared reports");
            assertThat(tab.row(code).locator("a")).hasAttribute("href", url);
            tab.pressIn(code, "End").confirm("End share");

            assertThat(tab.row(code)).containsText("Ended");
            waypost.viewer().get(url).expect(410);
            tab.open("Activity").shows("Report shared", "Shared report ended");
        }
    }

    @Test
    void thePageDrawsItselfFollowsTapsAndEmptiesWhenTheShareEnds() {
        tapFrom("Pune");
        Answer share = brand.post("/v1/shares", Map.of("link", code)).expect(201);
        try (Tab tab = new Tab(waypost)) {
            tab.page().clock().install();
            tab.page().setViewportSize(375, 800);
            tab.page().navigate(share.text("url"));
            tab.follow("24 hours").shows(MARKUP, "Pune", "Asia/Kolkata time");
            assertThat(tab.page().locator(".plot")).isVisible();
            Assertions.assertThat(tab.page().evaluate("document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);

            tapFrom("Kochi");
            passAPoll(tab);
            assertThat(tab.shows("Kochi").figure("Clicks")).hasText("2");

            brand.delete("/v1/shares/" + share.text("id")).expect(204);
            passAPoll(tab.expectFailure("410"));
            tab.shows("This report is no longer shared");
            assertThat(tab.page().locator(".figure, .plot, .ranking")).hasCount(0);
        }
    }

    private void tapFrom(String city) {
        waypost.viewer().in("IN", city).get("/" + code).expect(302);
        waypost.drain();
    }

    private void passAPoll(Tab tab) {
        waypost.clock().advance(Duration.ofSeconds(15));
        tab.page().clock().fastForward(15_000);
    }
}
