package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** Links are ticked in their list, checked, and only then changed. */
@Tag("heavy")
class BulkEditsInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final String first = link("First", "sms");
    private final String second = link("Second", "sms");
    private final String third = link("Third", "poster");
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void tickedLinksAreEditedAfterTheirDryRun() throws IOException {
        tab.open("Links");
        tick(first);
        tick(third);
        tab.shows("2 links chosen");
        tab.press("Edit").type("Move to folder", Tab.MARKUP).type("Add tags", "spring");

        assertThat(tab.press("Check").figure("Would change")).hasText("2");
        assertThat(brand.get("/v1/links").each("version")).containsOnly("1");
        assertThat(tab.press("Change 2 links").figure("Changed")).hasText("2");
        assertThat(tab.download("Download result").name())
                .startsWith("edit-job_")
                .endsWith(".xlsx");

        assertThat(brand.get("/v1/links/" + first).text("folder")).isEqualTo(Tab.MARKUP);
        assertThat(brand.get("/v1/links/" + second).number("version")).isEqualTo(1);
    }

    @Test
    void allThatMatchFollowsTheListsFilter() {
        tab.open("Links").type("Tag", "sms");
        assertThat(tab.page().locator(".link-row")).hasCount(2);
        tick(first);

        tab.press("Choose all that match").press("Delete").shows("cannot be undone");
        assertThat(tab.press("Delete 2 links").figure("Changed")).hasText("2");

        assertThat(brand.get("/v1/links").each("code")).containsExactly(third);
    }

    @Test
    void aDeletionThatWasLeftAtItsDryRunIsStillCalledOne() {
        tick(third);
        tab.press("Delete").shows("cannot be undone").confirm("Cancel");

        tab.open("Import & export").follow("Bulk edits");

        assertThat(tab.button("Delete 1 link")).containsClass("danger");
        assertThat(tab.field("Result as")).hasValue("Excel workbook (xlsx)");
    }

    @Test
    void aSecondPressAfterALostAnswerTakesItsErrorAway() {
        tick(third);
        assertThat(tab.press("Stop").figure("Would change")).hasText("1");
        Runnable mend = tab.loseAnswers("POST", "/run");
        tab.press("Stop 1 link").shows("could not be reached");
        mend.run();

        assertThat(tab.press("Stop 1 link").figure("Changed")).hasText("1");
        assertThat(tab.page().locator(".toast.bad").count()).isZero();
    }

    @Test
    void anEditedExportIsCheckedAndThenApplied() {
        String file = new Uploads(brand, waypost.anonymous()).export(Map.of()).replace("Second", "Autumn");

        tab.open("Import & export")
                .follow("Bulk edits")
                .shows("Drop an edited export")
                .upload("links.csv", file)
                .shows("Autumn");
        tab.page().reload();
        tab.shows("Autumn");

        assertThat(tab.press("Change 1 link").figure("Changed")).hasText("1");
        assertThat(brand.get("/v1/links/" + second).text("title")).isEqualTo("Autumn");
    }

    @Test
    void aTagIsRenamedAfterAWarningAboutItsShare() {
        brand.post("/v1/shares", Map.of("tag", "sms")).expect(201);

        tab.open("Links").follow("Folders and tags").pressIn("sms", "Rename").type("New name", "text");
        tab.press("Check").shows("will not show the renamed links");

        assertThat(tab.press("Change 2 links").figure("Changed")).hasText("2");
        assertThat(brand.get("/v1/links?tag=text").each("code")).containsExactlyInAnyOrder(first, second);
    }

    @Test
    void aTagWithACommaStaysOneTag() {
        String code = link("Fourth", "Delhi, \"NCR\"");
        String typed = "\"Delhi, \"\"NCR\"\"\"";

        tab.page().reload();
        tab.row(code).locator("a.short").click();
        assertThat(tab.follow("Settings").field("Tags")).hasValue(typed);
        tab.type("Tags", typed + ", 5\" screen").press("Save changes").shows("Saved");
        assertThat(brand.get("/v1/tags").each("name")).containsExactly("5\" screen", "Delhi, \"NCR\"", "poster", "sms");

        tab.open("Links");
        tick(code);
        tab.press("Edit").type("Remove tags", "del");
        assertThat(tab.page().locator("dialog [data-field=removeTags] option")).hasAttribute("value", typed);
        tab.type("Remove tags", typed).press("Check");
        assertThat(tab.press("Change 1 link").figure("Changed")).hasText("1");
        assertThat(brand.get("/v1/tags").each("name")).containsExactly("5\" screen", "poster", "sms");
    }

    @Test
    void aPhoneShowsTheWholeBarAndTheWholeDryRun() {
        tab.page().setViewportSize(360, 740);
        tick(third);
        tab.page().evaluate("scrollTo(0, 0)");

        BoundingBox bar = tab.page().locator(".selection").boundingBox();
        assertThat(bar.y + bar.height).isLessThan(tab.page().locator(".tab-bar").boundingBox().y);
        assertThat(tab.press("Stop").figure("Would change")).hasText("1");
        assertThat(tab.page().locator("dialog").boundingBox().width).isLessThanOrEqualTo(360);
    }

    private void tick(String code) {
        tab.row(code).getByRole(AriaRole.CHECKBOX).check();
    }

    private String link(String title, String tag) {
        return brand.create(Map.of("destination", "https://shop.example/", "title", title, "tags", List.of(tag)))
                .text("code");
    }
}
