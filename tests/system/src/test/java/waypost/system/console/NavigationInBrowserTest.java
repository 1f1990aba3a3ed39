package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** Moving about: one's place in a list, the keyboard, dead ends, and long values. */
@Tag("heavy")
class NavigationInBrowserTest {
    private static final String LONGEST = "https://shop.example/" + "x".repeat(8000);

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void theListKeepsItsSearchAndItsPlaceOnBothWaysBack() {
        IntStream.range(10, 40).forEach(i -> brand.shorten("https://shop.example/tea/" + i));
        brand.shorten("https://shop.example/coffee");
        tab.page().reload();
        tab.shows("shop.example/coffee").type("Search links", "/tea/");
        assertThat(tab.row("coffee")).hasCount(0);
        Locator last = tab.press("Show more").row("tea/10").locator("a.short");

        for (Runnable back : List.<Runnable>of(() -> tab.page().goBack(), () -> tab.follow("Links"))) {
            last.click();
            tab.shows("No clicks in this range");
            back.run();

            assertThat(tab.field("Search links")).hasValue("/tea/");
            assertThat(last).isInViewport();
        }
    }

    @Test
    void shortcutsWorkAfterChoosingARangeAndEscapeLeavesTheSearch() {
        Keyboard keys = tab.page().keyboard();
        tab.open("Analytics").page().getByText("30 days").click();
        assertThat(tab.field("30 days")).isFocused();

        keys.type("gl");
        tab.shows("No links yet");
        keys.type("/tea");
        assertThat(tab.field("Search links")).hasValue("tea");
        keys.press("Escape");
        keys.type("gc");

        tab.shows("No campaigns yet");
    }

    @Test
    void aMissingThingIsNotFoundRatherThanAFailure() {
        tab.expectFailure("404");
        Map.of("links/127.0.0.1/Absent1", "link", "campaigns/absent", "campaign", "webhooks/absent", "webhook")
                .forEach((address, noun) -> {
                    tab.page().navigate(waypost.url() + "/console/#/" + address);
                    tab.shows("There is no such " + noun);
                    assertThat(tab.page().locator("h1")).hasText("Not found");
                });
    }

    @Test
    void theLongestDestinationLeavesALinksButtonsOnAPhonesScreen() {
        brand.create(Map.of("destination", LONGEST, "title", "t".repeat(500)));
        tab.page().setViewportSize(360, 740);
        tab.page().reload();

        tab.page().locator("a.short").click();

        assertThat(tab.button("Stop")).isInViewport();
        assertThat(tab.page().evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void oneLongValueLeavesATablesOtherColumnsWhole() {
        brand.post("/v1/campaigns", Map.of("name", "Long", "destination", LONGEST))
                .expect(201);
        tab.page().setViewportSize(900, 740);

        Locator sends = tab.open("Campaigns").page().getByText("Not set");

        assertThat(sends.boundingBox().height).as("one line").isLessThan(30);
        assertThat(tab.row("Long").boundingBox().height).isLessThan(300);
        assertThat(tab.page().evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }
}
