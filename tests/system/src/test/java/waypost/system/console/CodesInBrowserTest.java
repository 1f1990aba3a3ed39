package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.BrandClient;
import waypost.system.support.Pictures;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** Wide codes and QR codes in the console. */
@Tag("heavy")
class CodesInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void aWideCodeHasItsPageAndAQrCodeThatScans() throws IOException {
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        new Uploads(brand, waypost.anonymous())
                .run(
                        "/v1/imports",
                        Map.of("domain", domain),
                        "code,destination,folder\nदिवाली/stats,https://shop.example/,Print");
        String shortUrl = brand.get("/v1/links").text("items/0/shortUrl");
        tab.open("Settings")
                .field("Logo file")
                .setInputFiles(new FilePayload("a.png", "image/png", Pictures.logo(300, 200, "png")));
        tab.press("Upload logo").shows("Logo saved");
        assertThat(tab.page().locator("img.brand-logo")).hasJSProperty("naturalWidth", 300);

        tab.open("Links").row("/दिवाली/stats").locator("a.short").click();
        assertThat(tab.page().locator("h1")).containsText("/दिवाली/stats");
        tab.press("QR code").expectFailure("422").type("Colour", "#ffd700").shows("too little contrast");
        Locator picture = tab.type("Colour", "#1a237e").page().locator("img.qr");
        assertThat(picture).hasJSProperty("naturalWidth", 2048);

        // The browser draws the SVG, and ZBar reads what it drew.
        assertThat(Pictures.scan(picture.screenshot())).isEqualTo(shortUrl + "?_qr");
        Tab.Saved svg = tab.download("Download SVG");
        assertThat(svg.name()).endsWith("_stats.svg");
        assertThat(svg.text()).contains("#1a237e", "<image");

        tab.page().keyboard().press("Escape");
        tab.open("Links").press("QR codes").press("Download zip").shows("give a folder");
        tab.type("Folder", "Print");
        assertThat(tab.page().locator("dialog datalist option")).hasAttribute("value", "Print");
        assertThat(tab.field("Colour")).hasValue("#1a237e");
        assertThat(tab.download("Download zip").name()).isEqualTo("Print-qr.zip");
        tab.shows("The zip has 1 QR code.");
        assertThat(tab.page().locator(".toast.bad").count()).isZero();
    }
}
