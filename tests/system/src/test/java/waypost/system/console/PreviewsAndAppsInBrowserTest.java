package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import com.microsoft.playwright.Page;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class PreviewsAndAppsInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("appSchemes", List.of("shopapp")));
    private final Tab tab = new Tab(waypost);

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void explainCallsAnAppsPageNoRedirect() {
        String code = brand.create("""
                {"destination": "https://example.com/", "app": {"ios": {"url": "shopapp://item"}}}""").text("code");

        tab.signIn(brand.key()).page().navigate(waypost.url() + "/console/#/explain?os=ios&url=" + code);

        tab.shows("It shows a page that opens the app", "HTTP 200");
    }

    @Test
    void aLinkIsMadeWithThemAndEachPartCanBeChanged() {
        tab.signIn(brand.key())
                .type("Long link", "https://shop.example/")
                .unfold("Options")
                .unfold("Preview, apps and metadata")
                .type("Custom code", "tea-in-the-app")
                .type("Preview title", MARKUP)
                .type("iOS app address", "shopapp://tea")
                .type("Metadata", "{\"orderId\": \"7\"}")
                .press("Shorten")
                .shows("is ready");
        tab.page().locator("a.short").first().click();
        tab.follow("Preview & apps");
        assertThat(tab.field("Preview title")).hasValue(MARKUP);

        tab.expectFailure("422")
                .type("iOS app address", "")
                .type("Android app address", "shopapp://tea")
                .press("Save changes");
        assertThat(tab.field("Android package")).hasAttribute("aria-invalid", "true");
        tab.type("Android package", "example.shop").press("Save changes").shows("Link saved");

        Answer link = brand.get("/v1/links/tea-in-the-app");
        assertThat(link.text("metadata/orderId")).isEqualTo("7");
        assertThat(link.text("app/android/package")).isEqualTo("example.shop");
        assertThat(link.field("app").hasNonNull("ios")).isFalse();
        tab.follow("Settings").type("Metadata", "{\"tillId\": \"2\"}").press("Save changes");
        assertThat(tab.page().locator("form.edited")).hasCount(0);
        tab.follow("History").shows("iOS: Address: shopapp://tea", "orderId: 7", "tillId: 2");
        assertThat(brand.get("/v1/links/tea-in-the-app").field("metadata").has("orderId"))
                .isFalse();
    }

    @Test
    void anIphoneWithoutTheAppTriesItAndGoesOnWithTheTapsQuery() {
        Answer link = brand.create("""
                {"destination": "https://shop.example/?id=7#top", "app": {"ios": {"url": "shopapp://item?id=7"}}}""");
        Page page = tab.page();
        // The page's navigations are noted and cancelled, so no destination is requested.
        page.addInitScript("""
                window.tried = [];
                navigation.addEventListener("navigate", (event) => {
                  tried.push(event.destination.url);
                  event.preventDefault();
                });""");
        page.setExtraHTTPHeaders(Map.of("user-agent", Waypost.IPHONE));

        page.navigate(link.text("shortUrl") + "?id=8&_qr&a=b%20c");

        page.waitForCondition(() -> page.evaluate("tried.length").equals(2));
        assertThat(page.evaluate("tried"))
                .isEqualTo(List.of("shopapp://item?id=7&a=b%20c", "https://shop.example/?id=7&a=b%20c#top"));
        brand.awaitClicks("/v1/links/" + link.text("code") + "/stats", 1);
    }
}
