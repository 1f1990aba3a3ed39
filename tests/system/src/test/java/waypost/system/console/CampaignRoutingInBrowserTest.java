package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class CampaignRoutingInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void aNewCampaignTakesAKeySegmentsAndUtmFieldsAndCanBeArchived() {
        tab.open("Campaigns").press("New campaign").type("Name", "Diwali").type("Destination", Uploads.TEMPLATE);
        tab.unfold("Key column, segments and folder")
                .type("Key column", "phone")
                .type("Segments", "city, tier");
        tab.unfold("UTM parameters").type("Term", "{city}").confirm("Create campaign");
        tab.follow("Settings").press("Archive campaign").shows("Campaign archived");

        Answer listed = brand.get("/v1/campaigns?archived=true");
        assertThat(listed.text("items/0/keyColumn")).isEqualTo("phone");
        assertThat(listed.text("items/0/segments/1")).isEqualTo("tier");
        assertThat(listed.text("items/0/placeholders/1")).isEqualTo("city");
        assertThat(listed.text("items/0/forwardQuery")).isEqualTo("true");
        assertThat(tab.button("Bring back")).isVisible();
    }

    @Test
    void aTestIsAddedToLinksThatExistAfterItsWarningAndALinkSaysWhatItFollows() {
        String id =
                brand.get(new Uploads(brand, waypost.anonymous()).campaign()).text("id");
        String code = brand.create(Map.of("campaignId", id, "values", Map.of("customer_id", "7")))
                .text("code");

        tab.open("Campaigns")
                .follow("Sale")
                .follow("Routing")
                .press("Add a variant")
                .press("Add a variant");
        tab.type("Leads to", "shop.example/b?c={customer_id}")
                .press("Save changes")
                .shows("do not name their variants");
        tab.press("Save changes anyway").shows("Campaign saved");

        waypost.outlastCaches();
        Answer link = brand.get("/v1/links/" + code);
        assertThat(waypost.tap(code).location())
                .isEqualTo(link.text("destination"))
                .endsWith("?c=7");
        tab.open("Links").row(code).locator("a").first().click();
        tab.follow("Rules").shows("This link has variant " + link.text("variant"));
    }
}
