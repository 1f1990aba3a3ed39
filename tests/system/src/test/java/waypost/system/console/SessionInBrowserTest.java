package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** Several tabs of one browser, and what the frame says of the brand. */
@Tag("heavy")
class SessionInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();

    @Test
    void signingOutEndsATabThatSharesARememberedKey() {
        try (Tab first = remembered();
                Tab second = first.another().shows("No links yet")) {
            second.type("Long link", "https://shop.example/");

            first.page().getByLabel("Sign out").click();

            second.shows("You signed out in another tab");
            assertThat(second.field("API key")).isVisible();
        }
    }

    @Test
    void aTabThatSleptThroughASignOutIsSignedOutWhenItWakes() {
        try (Tab first = Tab.signedIn(waypost, brand.key());
                Tab second = first.another().signIn(brand.key())) {
            second.page().navigate("about:blank");

            first.page().getByLabel("Sign out").click();
            first.signIn(brand.key());

            second.page().navigate(waypost.url() + "/console/");
            second.shows("You signed out in another tab");
        }
    }

    @Test
    void anotherTabGoesOnWithTheSuccessorOfARotatedKey() {
        try (Tab first = remembered();
                Tab second = first.another().shows("No links yet")) {
            first.open("Keys").press("Rotate").choose("The old key goes on working", "No longer: it has leaked");
            String successor =
                    first.press("Rotate key").confirm("Rotate key anyway").takeSecret("key");

            second.type("Long link", "https://shop.example/").press("Shorten").shows("is ready");

            assertThat(first.page().context().storageState()).contains(successor);
        }
    }

    @Test
    void aRefusedKeyDoesNotWipeTheOneThatAnotherTabRemembers() {
        Answer own = brand.post("/v1/keys", Map.of("role", "viewer")).expect(201);
        try (Tab first = Tab.signedIn(waypost, own.text("apiKey")).expectFailure("401");
                Tab second =
                        first.another().tick("Stay signed in on this device").signIn(brand.key())) {
            brand.delete("/v1/keys/" + own.text("id")).expect(204);

            first.page().navigate(waypost.url() + "/console/#/campaigns");

            first.shows("Admin key");
            assertThat(second.page().context().storageState()).contains(brand.key());
        }
    }

    @Test
    void theBannersFollowTheOperatorWithoutAReload() {
        String path = "/v1/admin/brands/" + brand.id();
        try (Tab tab = Tab.signedIn(waypost, brand.key())) {
            waypost.operator()
                    .post(path + "/suspend", Map.of("reason", "Unpaid"))
                    .expect(200);
            tab.open("Campaigns").shows("This brand is suspended");

            waypost.operator().post(path + "/resume").expect(200);
            assertThat(tab.page().locator(".banners")).isEmpty();

            waypost.operator()
                    .post("/v1/admin/blocks", Map.of("scope", "brand", "target", brand.id(), "reason", "Fraud"))
                    .expect(201);
            tab.open("Links").shows("This brand is blocked");
            tab.type("Long link", "https://shop.example/").press("Shorten").press("Shorten anyway");
            tab.shows("is made, but does not work now");
        }
    }

    private Tab remembered() {
        return new Tab(waypost).tick("Stay signed in on this device").signIn(brand.key());
    }
}
