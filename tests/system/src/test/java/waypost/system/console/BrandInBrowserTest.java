package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.kit.Loopback;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class BrandInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void aDomainShowsItsRecordsAndTakesLinksOnceVerified() {
        tab.open("Domains")
                .press("Add a domain")
                .type("Domain", "go.browser.example")
                .confirm("Add domain")
                .shows("Unverified");
        assertThat(tab.copy("Copy the TXT value"))
                .isEqualTo(brand.get("/v1/domains/go.browser.example").text("dnsRecords/0/value"));

        try (Tab operator = Tab.signedIn(waypost, waypost.operatorKey())) {
            operator.open("Domains")
                    .type("Search by domain or brand", "go.browser")
                    .pressIn("go.browser.example", "Verify")
                    .confirm("Verify");
        }
        tab.open("Links")
                .type("Long link", "https://shop.example/")
                .unfold("Options")
                .choose("Domain", "go.browser.example");
        tab.press("Shorten").shows("is ready");
        assertThat(tab.clipboard()).contains("//go.browser.example");
        tab.row("go.browser.example").locator("a.short").click();
        tab.shows("No clicks in this range");

        tab.open("Domains")
                .press("Edit")
                .unfold("Files for crawlers")
                .type("assetlinks.json", "[")
                .press("Save changes")
                .shows("This is not JSON");
        tab.type("assetlinks.json", "[]")
                .type("The bare domain leads to", "shop.example")
                .confirm("Save changes");
        assertThat(waypost.tap("http://go.browser.example/").location()).startsWith("https://shop.example");
    }

    @Test
    void aKeyIsMadeShownOnceAndRevoked() {
        String key = tab.open("Keys")
                .press("New key")
                .type("Name", MARKUP)
                .confirm("Make key")
                .takeSecret("key");
        assertThat(waypost.withKey(key).get("/v1/me").text("role")).isEqualTo("editor");
        assertThat(tab.page().locator("body")).not().containsText(key);

        tab.pressIn(MARKUP, "Revoke").confirm("Revoke key");

        assertThat(tab.row(MARKUP)).containsText("Ended");
        waypost.withKey(key).get("/v1/me").expect(401);
        tab.open("Activity").shows("Key revoked", MARKUP);
    }

    @Test
    void rotatingOnesOwnKeyKeepsOneSignedIn() {
        tab.open("Keys").press("Rotate").choose("The old key goes on working", "No longer: it has leaked");
        tab.press("Rotate key").shows("stops working at once", "only lasting admin key");
        tab.confirm("Rotate key anyway").takeSecret("key");

        brand.get("/v1/me").expect(401);
        tab.page().reload();
        assertThat(tab.row("This one")).containsText("Active");
    }

    @Test
    void aWebhookIsAddedTestedAndDeleted() throws IOException {
        AtomicInteger status = new AtomicInteger(500);
        HttpServer receiver = Loopback.httpServer();
        receiver.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Retry-After", "3600");
                exchange.sendResponseHeaders(status.get(), MARKUP.length());
                exchange.getResponseBody().write(MARKUP.getBytes(UTF_8));
            }
        });
        receiver.start();
        try {
            String url = Loopback.url(receiver) + "/hook";
            tab.open("Webhooks")
                    .press("New webhook")
                    .type("Address", url)
                    .tick("A job finishes")
                    .confirm("Add webhook");
            assertThat(tab.takeSecret("signing secret")).startsWith("whsec_");
            assertThat(tab.row(url)).containsText("A job finishes");

            assertThat(tab.follow(url).press("Send a test").row("A test")).isVisible();
            waypost.drain();
            assertThat(tab.press("Refresh").row("A test")).containsText(MARKUP);
            tab.shows("Your receiver asked for time");
            status.set(200);
            tab.press("Send again");
            Await.until(() -> tab.press("Refresh").row("A test").textContent(), row -> row.contains("Delivered"));
            tab.press("Delete").confirm("Delete webhook").shows("No webhooks yet");
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void theBrandChangesItsNameAndZone() {
        tab.open("Settings")
                .type("Name", MARKUP)
                .choose("Time zone", "Asia/Kolkata")
                .press("Save changes");

        assertThat(tab.page().locator("#brand-name")).hasText(MARKUP);
        assertThat(brand.get("/v1/brand").text("timeZone")).isEqualTo("Asia/Kolkata");
        assertThat(tab.follow("Usage").figure("Clicks to bill")).hasText("0");
    }
}
