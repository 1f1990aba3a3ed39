package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class ActivityInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final String name = "Shop " + Tokens.random(8);
    private final BrandClient brand = waypost.newBrand(Map.of("name", name));

    @Test
    void aViewerReadsNamesLabelsAndReasonsButNoWebhooksAddress() {
        String campaign = new Uploads(brand, waypost.anonymous()).campaign();
        brand.post(campaign + "/jobs").expect(201);
        Answer link = brand.create(Map.of("destination", "https://example.com/", "password", "first password"));
        String path = "/v1/links/" + link.text("code");
        brand.patch(
                        path,
                        Map.of(
                                "password",
                                "second password",
                                "expiresAt",
                                "2099-01-01T00:00:00Z",
                                "rules",
                                List.of(Map.of("os", List.of("ios"), "destination", "https://example.com/app"))))
                .expect(200);
        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of("scope", "link", "target", link.text("shortUrl"), "reason", "Phishing"))
                .expect(201);
        brand.post(path + "/appeal", Map.of("message", "It is our own shop"));
        brand.post("/v1/webhooks", Map.of("url", "https://hooks.example/?token=hush", "enabled", false))
                .expect(201);
        String viewer = brand.post("/v1/keys", Map.of("role", "viewer")).text("apiKey");

        try (Tab tab = Tab.signedIn(waypost, viewer)) {
            tab.open("Activity")
                    .shows(
                            "by First key",
                            "File of recipients for Sale",
                            "Systems: iOS",
                            "It is our own shop",
                            "Phishing",
                            "Webhook added");

            assertThat(tab.page().locator(".facts > div:has(dt:text-is('Password')) dd"))
                    .hasText("changed");
            assertThat(tab.page().locator("main").textContent())
                    .doesNotContain("hooks.example", "hush")
                    .doesNotContainPattern("(key|cmp|rev|job|whk|brd|blk)_|expiresAt|shortUrl");
        }
    }

    @Test
    void theOperatorNarrowsItByABrandsOrAKeysName() {
        String key = brand.post("/v1/keys", Map.of("role", "editor", "name", "Gateway"))
                .text("apiKey");
        new Uploads(waypost.withKey(key), waypost.anonymous()).campaign();

        try (Tab tab = Tab.signedIn(waypost, waypost.operatorKey())) {
            tab.open("Activity").type("Brand", name).shows("by First key", "by Gateway");
            tab.type("Key or person", "a").shows("A key of " + name, "Campaign created");
            assertThat(tab.page().locator(".timeline > li")).hasCount(1);

            tab.type("Key or person", "e")
                    .shows("Choose one")
                    .follow("First key")
                    .shows("Key created");
            assertThat(tab.page().locator(".timeline > li")).hasCount(1);
        }
    }

    @Test
    void usageCallsADayThatWasClosedEarlyProvisional() {
        try (Waypost own = Waypost.fresh(Waypost.OPTIONS, Instant.parse("2026-03-24T09:00:00Z"))) {
            BrandClient shop = own.newBrand();
            own.tap(shop.shorten("https://example.com/")).expect(302);
            own.deliverStandardLog();
            own.clock().advance(Duration.ofDays(1));
            own.operator().post("/v1/admin/days/2026-03-24/close");
            Await.until(() -> shop.get("/v1/usage"), usage -> usage.number("clicks") == 1);

            try (Tab tab = Tab.signedIn(own, shop.key())) {
                tab.open("Settings").follow("Usage").shows("0 final, 1 provisional");
                assertThat(tab.row("2026-03-24")).containsText("Provisional");
            }
        }
    }
}
