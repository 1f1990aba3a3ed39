package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** A file's way from the drop to its links, whenever its owner leaves and comes back. */
@Tag("heavy")
class FilesInBrowserTest {

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String campaign = uploads.campaign();
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void aCheckThatHasBecomeOutdatedShowsThatBeforeItIsRun() {
        files(tab).upload("diwali.csv", Uploads.customers(2)).shows("Make 2 links");
        brand.patch(campaign, Map.of("destination", "https://shop.example/late/{customer_id}"))
                .expect(200);

        tab.press("Make 2 links").shows("have changed since the file was checked");

        assertThat(brand.get(campaign + "/jobs").each("created")).containsExactly("0");
        assertThat(tab.press("Make 2 links").figure("Links made")).hasText("2");
    }

    @Test
    void aCheckIsRunFromAnotherBrowserWithItsOptionsAndOnlyOnce() throws IOException {
        files(tab).unfold("Options").type("SMS text to measure", "Hi: {link}");
        tab.upload("diwali.csv", Uploads.customers(2)).shows("Make 2 links");

        try (Tab other = files(Tab.signedIn(waypost, brand.key()))) {
            assertThat(other.press("Make 2 links").figure("Links made")).hasText("2");
            assertThat(other.figure("SMS segments")).hasText("2");
            assertThat(other.download("Download result").name()).isEqualTo("diwali-links.xlsx");
        }

        assertThat(tab.press("Make 2 links").figure("Links made")).hasText("2");
        tab.page().reload();
        assertThat(tab.shows("has been run for real").button("Make 2 links")).hasCount(0);
        assertThat(brand.get(campaign + "/jobs").each("created")).containsExactly("2", "0");
    }

    @Test
    void anImportsCheckShowsItsColumnsAndSurvivesAReload() {
        tab.open("Import & export")
                .upload(
                        "old.csv",
                        "Short URL,Long URL,Owner\nhttps://old.example/after-reload,https://shop.example/,Asha\n");
        tab.shows("Make 1 link").page().reload();

        assertThat(tab.card("Columns")).containsText("Long URLDestination");
        assertThat(tab.card("Columns")).containsText("Not usedOwner");
        assertThat(tab.press("Make 1 link").figure("Links made")).hasText("1");
    }

    @Test
    void optionsThatChangedSinceTheCheckAreCheckedAndThenUsed() {
        String code = "moved-" + brand.id().substring(4);
        tab.open("Import & export").unfold("Options").choose("Dates such as 01/02/2026", "Day first");
        tab.upload(
                        "old.csv",
                        "Link,Custom Link,Long URL,Created\n%s,%<s-sale,https://shop.example/,01/02/2024 12:00\n"
                                .formatted(code))
                .shows("Make 2 links");

        tab.choose("Dates such as 01/02/2026", "Work it out")
                .press("Make 2 links")
                .shows("do not settle it");
        tab.choose("Dates such as 01/02/2026", "Month first").press("Check again");

        assertThat(tab.press("Make 2 links").figure("Links made")).hasText("2");
        assertThat(brand.get("/v1/links/" + code).text("createdAt")).startsWith("2024-01-02");
    }

    @Test
    void anUploadGoesOnWhileAnotherPageIsOpen() {
        Route upload = heldUpload("slow.csv");

        tab.follow("Settings").shows("Save changes").follow("Files").shows("Uploading");
        assertThat(tab.row("slow.csv")).hasCount(1);
        upload.resume();

        assertThat(tab.shows("Make 2 links").row("slow.csv")).hasCount(1);
    }

    @Test
    void aCancelledUploadLeavesNothing() {
        heldUpload("wrong.csv");

        assertThat(tab.press("Cancel").row("wrong.csv")).hasCount(0);
        tab.page().reload();

        assertThat(tab.shows("Drop your list here").row("wrong.csv")).hasCount(0);
        assertThat(brand.get(campaign + "/jobs").each("state")).containsExactly("cancelled");
    }

    @Test
    void aJobThatAClosedTabLeftWaitingIsStartedOrDiscarded() {
        brand.post(campaign + "/jobs", Map.of("dryRun", true, "fileName", "lost.csv"))
                .expect(201);
        Answer arrived = brand.post(campaign + "/jobs", Map.of("dryRun", true, "fileName", "arrived.csv"));
        waypost.anonymous().put(arrived.text("uploadUrl"), Uploads.customers(2)).expect(200);

        files(tab).pressIn("lost.csv", "Discard");
        assertThat(tab.row("lost.csv")).hasCount(0);

        tab.press("Start").shows("Make 2 links");
    }

    @Test
    void eachOfSeveralFilesIsTakenAndTheOneThatFailsCanBeDeleted() {
        files(tab).page().locator("input[type=file]").setInputFiles(new FilePayload[] {
            csv("north.csv", Uploads.customers(2)),
            csv("wrong.csv", "phone\n1\n"),
            csv("south.csv", Uploads.customers(3))
        });
        tab.shows("Make 2 links", "Make 3 links", "There is no column");

        tab.pressIn("wrong.csv", "Delete files").confirm("Delete files");

        assertThat(tab.row("wrong.csv")).hasCount(0);
        tab.shows("Make 2 links", "Make 3 links");
    }

    @Test
    void deletingAListAlsoDeletesItsChecksCopy() {
        files(tab).upload("list.csv", Uploads.customers(2)).press("Make 2 links");

        tab.pressIn("Links made", "Delete files").confirm("Delete files").shows("Files deleted on");

        assertThat(brand.get(campaign + "/jobs").each("filesDeletedAt"))
                .hasSize(2)
                .allMatch(time -> time.startsWith("20"));
    }

    @Test
    void aCheckShowsItsFirstRowsAndProposesAKeyThatLaterFilesReuse() {
        brand.patch(campaign, Map.of("utm", Map.of("source", "sms"))).expect(200);
        files(tab).upload("first.csv", Uploads.customers(2)).shows("Make 2 links");
        tab.page().reload();
        assertThat(tab.card("First rows")).containsText("https://shop.example/sale?c=C1&utm_source=sms");
        assertThat(tab.card("Columns")).containsText("Not usedphone");

        tab.press("Use Customer ID as the key");
        assertThat(tab.card("Columns")).containsText(Pattern.compile("[Kk]ey"));
        assertThat(tab.press("Make 2 links").figure("Links made")).hasText("2");

        assertThat(brand.get(campaign).text("keyColumn")).isEqualTo("Customer ID");
        tab.upload("corrected.csv", Uploads.customers(3)).shows("Make 1 link");
        assertThat(tab.figure("Had a link already")).hasText("2");
    }

    @Test
    void aReminderOffersItsListAndNoUpload() throws IOException {
        uploads.run(campaign + "/jobs", Map.of(), Uploads.customers(2));
        Answer reminder = brand.post(campaign + "/reminders", Map.of()).expect(201);

        tab.page().navigate(waypost.url() + "/console/#/campaigns/" + reminder.text("campaign/id") + "/files");

        assertThat(tab.download("Download result").text()).contains("09870000001");
        assertThat(tab.page().locator("input[type=file]")).hasCount(0);
    }

    @Test
    void whoDidNotTapComesAsAWorkbookAndSaysWhichFileIsMissing() throws IOException {
        uploads.run(campaign + "/jobs", Map.of("fileName", "kept.csv"), Uploads.customers(2));
        Answer gone = uploads.run(campaign + "/jobs", Map.of("fileName", "gone.csv"), Uploads.customers(3));
        brand.delete("/v1/jobs/" + gone.text("id") + "/files").expect(204);

        assertThat(files(tab).press("Who did not").download("Download").name())
                .isEqualTo("Sale - Who did not tap.xlsx");

        assertThat(tab.page().locator(".toast")).containsText("gone.csv");
    }

    private Tab files(Tab in) {
        in.page().navigate(waypost.url() + "/console/#" + campaign.substring("/v1".length()) + "/files");
        return in.shows("Drop your list here");
    }

    private Route heldUpload(String name) {
        List<Route> held = new ArrayList<>();
        tab.page().route("**/_files/**", held::add);
        files(tab).upload(name, Uploads.customers(2)).page().waitForCondition(() -> !held.isEmpty());
        return held.getFirst();
    }

    private static FilePayload csv(String name, String text) {
        return new FilePayload(name, "text/csv", text.getBytes(UTF_8));
    }
}
