package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class LinksInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void oneFieldMakesALinkAndCopiesIt() {
        tab.shows("No links yet")
                .type("Long link", "shop.example/sale")
                .press("Shorten")
                .shows("is ready, and copied.");

        assertThat(waypost.tap(tab.clipboard()).location()).isEqualTo("https://shop.example/sale");
        assertThat(tab.row("shop.example/sale")).isVisible();
        assertThat(tab.field("Long link")).isEmpty();
    }

    @Test
    void aRefusalAppearsAtItsFieldAndKeepsWhatWasTyped() {
        tab.expectFailure("422")
                .type("Long link", "https://shop.example/")
                .unfold("Options")
                .type("Custom code", "console");
        tab.type("Title", MARKUP)
                .type("Tags", "sale, " + MARKUP)
                .type("Expires (Asia/Kolkata)", "2099-01-31T19:00")
                .press("Shorten");
        assertThat(tab.field("Custom code")).hasAttribute("aria-invalid", "true");
        assertThat(tab.field("Custom code")).isFocused();

        tab.type("Custom code", "kept-typing").press("Shorten");

        assertThat(tab.row("kept-typing").locator(".link-title")).hasText(MARKUP);
        assertThat(tab.row("kept-typing").locator(".tag")).hasText(new String[] {"sale", MARKUP});
        assertThat(Instant.parse(brand.get("/v1/links/kept-typing").text("expiresAt")))
                .isEqualTo("2099-01-31T13:30:00Z");
    }

    @Test
    void tagsAndFoldersAreSuggestedAndLinksAreSortedByClicks() {
        waypost.tap(brand.create(Map.of(
                        "destination", "https://shop.example/old", "tags", List.of("Été", MARKUP), "folder", "Print"))
                .text("shortUrl"));
        brand.shorten("https://shop.example/new");
        brand.awaitClicks("/v1/stats", 1);
        tab.page().reload();

        tab.choose("Order", "Most clicks");
        assertThat(tab.row("shop.example").first()).containsText("1 click in all");

        tab.unfold("Options").type("Tags", "sale, et");
        assertThat(tab.page().locator("[data-field=tags] option")).hasAttribute("value", "sale, Été");
        tab.type("Tag", "<");
        assertThat(tab.page().locator("[data-field=tag] option")).hasAttribute("value", MARKUP);
        tab.type("Tags", "").type("Tag", "");

        tab.follow("Folders and tags").shows("Été", MARKUP);
        assertThat(tab.follow("Print").field("Folder").last()).hasValue("Print");
        assertThat(tab.row("shop.example")).hasCount(1);
    }

    @Test
    void linksArePagedSearchedAndFilteredByTag() {
        brand.create(Map.of("destination", "https://shop.example/kettle", "tags", List.of(MARKUP)));
        IntStream.range(0, 26).forEach(i -> brand.shorten("https://shop.example/tea/" + i));
        tab.page().reload();
        assertThat(tab.row("shop.example")).hasCount(25);
        assertThat(tab.press("Show more").row("shop.example")).hasCount(27);

        assertThat(tab.follow(MARKUP).row("shop.example")).hasCount(1);
        assertThat(tab.field("Tag")).hasValue(MARKUP);

        assertThat(tab.type("Tag", "").type("Search links", "TEA/25").row("tea/25"))
                .isVisible();
        assertThat(tab.row("shop.example")).hasCount(1);
        tab.type("Search links", "coffee").shows("No link matches");
    }

    @Test
    void aLinkIsEditedStoppedAndRestartedAndItsHistorySaysSo() {
        String code = openNewLink();
        tab.follow("Settings")
                .type("Destination", "https://shop.example/new")
                .type("Title", MARKUP)
                .press("Save changes")
                .shows("Link saved");
        assertThat(tab.page().locator("header .link-title")).hasText(MARKUP);

        tab.press("Stop").confirm("Stop link");
        waypost.tap(code).expect(410);
        tab.press("Restart").shows("Link restarted");
        waypost.outlastCaches();
        assertThat(waypost.tap(code).location()).isEqualTo("https://shop.example/new");

        tab.follow("History");
        assertThat(tab.page().locator(".timeline strong"))
                .hasText(new String[] {"Link restarted", "Link stopped", "Link edited", "Link created"});
        assertThat(tab.page().locator("ins")).containsText(new String[] {"https://shop.example/new", MARKUP});
    }

    @Test
    void anEditDoesNotOverwriteAnotherPersons() {
        String code = openNewLink();
        tab.follow("Settings").type("Title", "Mine");
        brand.patch("/v1/links/" + code, Map.of("title", "Theirs")).expect(200);

        tab.expectFailure("412").press("Save changes").shows("This has changed since you read it");

        assertThat(tab.field("Title")).hasValue("Mine");
        assertThat(brand.get("/v1/links/" + code).text("title")).isEqualTo("Theirs");
    }

    @Test
    void rulesAndASplitSteerViewersAndExplainSaysHow() {
        String code = openNewLink();
        tab.follow("Rules").press("Add a rule").tick("Android").type("Leads to", "https://shop.example/android");
        tab.press("Add a rule")
                .type("Countries", "India")
                .type("Leads to", "https://shop.example/india")
                .press("Move rule up");
        tab.press("Add a variant").press("Add a variant").type("Leads to", "https://shop.example/b");

        var wrong = tab.expectFailure("422").press("Save changes").page().locator("[aria-invalid]");
        assertThat(wrong).hasValue("India");
        wrong.fill("in");
        tab.press("Save changes").shows("Link saved");

        assertThat(waypost.viewer().in("IN", "Pune").get("/" + code).location())
                .isEqualTo("https://shop.example/india");
        assertThat(waypost.tap(code).location()).isEqualTo("https://shop.example/android");
        tab.open("Explain").type("Short link", waypost.url() + "/" + code + ".").press("Explain");
        tab.shows("It redirects", "B, 50%: https://shop.example/b", "The punctuation after the code is ignored.");
        tab.choose("Viewer’s system", "Android").press("Explain").shows("https://shop.example/android");
    }

    @Test
    void aQrCodeIsShownAndDownloaded() throws IOException {
        String code = openNewLink();

        assertThat(tab.press("QR code").page().locator("img.qr")).hasJSProperty("naturalWidth", 2048);
        assertThat(tab.download("Download SVG"))
                .isEqualTo(new Tab.Saved(
                        code + ".svg",
                        brand.get("/v1/links/" + code + "/qr?size=2048&track=true")
                                .body()));
        assertThat(tab.download("Download PNG").text()).contains("PNG", "IHDR");

        tab.page().getByLabel("Count scans apart from taps").uncheck();
        assertThat(tab.download("Download SVG").text())
                .isEqualTo(brand.get("/v1/links/" + code + "/qr?size=2048").body());
    }

    private String openNewLink() {
        Answer link = brand.create(Map.of("destination", "https://shop.example/old"));
        tab.page().reload();
        tab.row(link.text("code")).locator("a.short").click();
        return link.text("code");
    }
}
