package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Route;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** What every form does: it loses nothing that was typed, and makes nothing twice. */
@Tag("heavy")
class FormsInBrowserTest {
    private static final String EXPIRES = "Expires (America/New_York)";

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "America/New_York"));
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void whatIsNoAddressIsNotShortened() {
        for (String text : List.of("hello", "hello world.today", "me@shop.example", "/sale.html")) {
            tab.type("Long link", text).press("Shorten").shows("This is not a web address");
        }
        tab.type("Long link", "https//shop.example").press("Shorten").shows("Did you mean https://shop.example?");
        assertThat(brand.get("/v1/links").each("code")).isEmpty();

        tab.type("Long link", "shop.example:8443?to=a@b").press("Shorten").shows("is ready");
        assertThat(brand.get("/v1/links").each("destination")).containsExactly("https://shop.example:8443?to=a@b");
    }

    @Test
    void aTimeThatTheClocksSkipIsRefusedAndOneThatTheyRepeatIsExplained() {
        String link = openSettings();

        tab.type(EXPIRES, "2099-03-08T02:30").press("Save changes").shows("There is no 02:30 on that day");
        tab.type(EXPIRES, "2099-11-01T01:30").shows("01:30 comes twice. This means the first.");
        tab.press("Save changes").shows("Link saved");

        assertThat(Instant.parse(brand.get(link).text("expiresAt"))).isEqualTo("2099-11-01T05:30:00Z");
    }

    @Test
    void leavingAnEditAsksFirstHoweverOneLeaves() {
        String link = openSettings();
        tab.follow("Rules").press("Add a rule").tick("Android").type("Leads to", "https://shop.example/android");
        String address = tab.page().url();

        for (Runnable leave : List.<Runnable>of(
                () -> tab.follow("Clicks"),
                () -> tab.follow("Explain"),
                () -> tab.page().goBack())) {
            leave.run();
            tab.shows("Leave without saving?").confirm("Stay");
            assertThat(tab.page()).hasURL(address);
            assertThat(tab.field("Leads to")).hasValue("https://shop.example/android");
        }
        assertThat(wouldAskBeforeClosing()).isTrue();

        tab.follow("Clicks").confirm("Discard and leave").shows("No clicks in this range");
        assertThat(wouldAskBeforeClosing()).isFalse();
        assertThat(brand.get(link).json().path("rules")).isEmpty();
    }

    @Test
    void anEditThatWasUndoneOrSavedAsksNothing() {
        openSettings();

        tab.type("Title", "Draft").type("Title", "").follow("Rules").shows("Split test");
        tab.follow("Settings").type("Title", "Kept").press("Save changes").shows("Link saved");

        tab.follow("History").shows("Link edited");
    }

    @Test
    void whatIsTypedDuringASlowSaveStaysAndCanBeSaved() {
        String link = openSettings();
        Runnable arrive = tab.type("Title", "First").pressSlowly("Save changes", "PATCH", link);

        tab.type("Tags", "typed-since");
        arrive.run();

        assertThat(tab.page().locator("header .link-title")).hasText("First");
        assertThat(tab.field("Tags")).hasValue("typed-since");
        assertThat(tab.field("Tags")).isFocused();
        assertThat(tab.press("Save changes").page().locator("form.edited")).hasCount(0);
        tab.page().waitForCondition(() -> brand.get(link).body().contains("typed-since"));
    }

    @Test
    void theNextLinkCanBeTypedWhileOneIsBeingMade() {
        Runnable arrive = tab.type("Long link", "https://shop.example/1").pressSlowly("Shorten", "POST", "/v1/links");

        tab.type("Long link", "https://shop.example/2");
        arrive.run();

        assertThat(tab.shows("is ready").field("Long link")).hasValue("https://shop.example/2");
        assertThat(tab.press("Shorten").row("shop.example/")).hasCount(2);
    }

    @Test
    void anEditOutlastsAnotherActionButDoesNotOverwriteAColleagues() {
        String link = openSettings();
        tab.type("Tags", "mine");
        brand.patch(link, Map.of("title", "Theirs")).expect(200);

        tab.press("Stop").confirm("Stop link").shows("Theirs");

        assertThat(tab.field("Tags")).hasValue("mine");
        tab.type("Title", "Mine")
                .expectFailure("412")
                .press("Save changes")
                .shows("This has changed since you read it");
        assertThat(brand.get(link).text("title")).isEqualTo("Theirs");
    }

    @Test
    void cancellingWhileTheCheckIsOnItsWayMakesNothing() {
        List<Route> checks = new ArrayList<>();
        tab.page().route("**/v1/campaigns?dryRun=true", checks::add);
        tab.open("Campaigns").press("New campaign").type("Name", "Cancelled").type("Destination", "shop.example");
        tab.press("Create campaign").page().waitForCondition(() -> !checks.isEmpty());

        tab.confirm("Cancel").page().waitForResponse("**/v1/campaigns?dryRun=true", checks.getFirst()::resume);

        tab.page().unrouteAll();
        tab.press("New campaign").type("Name", "Meant").type("Destination", "shop.example");
        tab.confirm("Create campaign").shows("Drop your list here");
        assertThat(brand.get("/v1/campaigns").each("name")).containsExactly("Meant");
    }

    @Test
    void neitherASecondEnterNorAnUndoneEditPassesAWarning() {
        String link = openSettings();
        tab.type(EXPIRES, "2020-01-01T00:00").field("Title").press("Enter");
        tab.shows("The expiry is in the past").page().keyboard().press("Enter");

        tab.type("Title", "x").type("Title", "").press("Save changes");

        assertThat(tab.button("Save changes anyway")).isVisible();
        assertThat(brand.get(link).text("state")).isEqualTo("active");
    }

    @Test
    void pressingAgainAfterALostAnswerMakesNoSecondLink() {
        Runnable recover = tab.loseAnswers("POST", "/v1/links");
        tab.type("Long link", "https://shop.example/").unfold("Options").type("Custom code", "lost-answer");
        tab.press("Shorten").shows("may have been made all the same");

        recover.run();
        tab.press("Shorten").shows("is ready");

        assertThat(brand.get("/v1/links").each("code")).containsExactly("lost-answer");
    }

    @Test
    void aFormThatChangedAfterALostAnswerSaysThatTheFirstWasMade() {
        Runnable recover = tab.loseAnswers("POST", "/v1/links");
        tab.type("Long link", "https://shop.example/1").press("Shorten").shows("could not be reached");

        recover.run();
        tab.expectFailure("422").type("Long link", "https://shop.example/2").press("Shorten");

        assertThat(tab.shows("Your earlier try reached Waypost").row("shop.example/1"))
                .isVisible();
        assertThat(tab.press("Shorten").row("shop.example/")).hasCount(2);
    }

    @Test
    void savingAgainAfterALostAnswerBlamesNoColleague() {
        String link = openSettings();
        Runnable recover = tab.loseAnswers("PATCH", link);
        tab.type("Title", "Once").press("Save changes").shows("may have been made all the same");

        recover.run();

        tab.expectFailure("412").press("Save changes").shows("Link saved");
    }

    @Test
    void undoingAnEditWhoseAnswerWasLostUndoesIt() {
        String link = openSettings();
        Runnable recover = tab.loseAnswers("PATCH", link);
        tab.type(EXPIRES, "2099-01-01T00:00")
                .type("Destination", "https://shop.example/café")
                .press("Save changes")
                .shows("may have been made");

        recover.run();
        tab.expectFailure("412")
                .type(EXPIRES, "")
                .type("Destination", "https://shop.example/")
                .press("Save changes")
                .shows("Link saved");

        assertThat(brand.get(link).text("destination")).isEqualTo("https://shop.example/");
    }

    @Test
    void aColleaguesChangeToAnotherFieldIsNoConflict() {
        String link = openSettings();
        tab.type("Tags", "mine");
        brand.patch(link, Map.of("title", "Theirs")).expect(200);

        tab.expectFailure("412").press("Save changes").shows("Link saved");

        assertThat(brand.get(link).text("title")).isEqualTo("Theirs");
        assertThat(brand.get(link).text("tags/0")).isEqualTo("mine");
    }

    @Test
    void aFormThatOutlastsItsSaveStillOverwritesNothingUnseen() {
        String link = openSettings();
        Runnable arrive = tab.expectFailure("412").type("Title", "First").pressSlowly("Save changes", "PATCH", link);
        brand.patch(link, Map.of("destination", "https://shop.example/theirs")).expect(200);
        tab.type("Title", "Second");
        arrive.run();
        assertThat(tab.page().locator("header .link-title")).hasText("First");

        tab.type("Destination", "https://shop.example/mine").press("Save changes");

        assertThat(tab.field("Destination")).hasAttribute("aria-invalid", "true");
        assertThat(brand.get(link).text("destination")).isEqualTo("https://shop.example/theirs");
    }

    @Test
    void aColleaguesPasswordIsNotOverwritten() {
        String link = openSettings();
        tab.type("Password", "mine");
        brand.patch(link, Map.of("password", "theirs")).expect(200);

        tab.expectFailure("412").press("Save changes").shows("This has changed since you read it");

        assertThat(brand.get(link).text("version")).isEqualTo("2");
    }

    @Test
    void aColleaguesChangeToTheBrandIsNotOverwritten() {
        tab.open("Settings").type("Name", "Mine");
        brand.patch("/v1/brand", Map.of("name", "Theirs")).expect(200);

        tab.press("Save changes").shows("This has changed since you read it");

        assertThat(brand.get("/v1/brand").text("name")).isEqualTo("Theirs");
    }

    @Test
    void cancellingAfterALostAnswerShowsWhatWasMade() {
        tab.loseAnswers("POST", "/v1/campaigns");
        tab.open("Campaigns").press("New campaign").type("Name", "Unseen").type("Destination", "shop.example");

        tab.press("Create campaign").shows("may have been made").confirm("Cancel");

        assertThat(tab.row("Unseen")).isVisible();
    }

    @Test
    void aRemovalWhoseAnswerWasLostIsNotReportedAsAFailure() {
        String id = brand.post("/v1/webhooks", Map.of("url", waypost.url() + "/unused", "enabled", false))
                .expect(201)
                .text("id");
        Runnable recover = tab.loseAnswers("DELETE", id);
        tab.open("Webhooks").follow(waypost.url() + "/unused").press("Delete");
        tab.press("Delete webhook").shows("may have been made");

        recover.run();

        tab.expectFailure("404").press("Delete webhook").shows("Your earlier try seems to have gone through");
    }

    @Test
    void makingLinksGoesOnWithTheSameJobAfterALostAnswer() {
        String id = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", "https://shop.example/{id}"))
                .text("id");
        tab.open("Campaigns").follow("Sale").upload("list.csv", "id\n1\n2\n").shows("Make 2 links");

        Runnable recover = tab.loseAnswers("POST", "/run");
        tab.press("Make 2 links").shows("may have been made");
        recover.run();

        assertThat(tab.press("Make 2 links").figure("Links made")).hasText("2");
        assertThat(brand.get("/v1/campaigns/" + id + "/jobs").each("dryRun")).containsExactly("false", "true");
    }

    @Test
    void escapeClosesNeitherAnEditedDialogNorASecret() {
        Keyboard keys = tab.page().keyboard();
        tab.open("Keys").press("New key").type("Name", "Till");

        keys.press("Escape");
        tab.shows("Closing would lose what you typed").confirm("Make key").shows("It is shown only this once");
        IntStream.range(0, 3).forEach(_ -> keys.press("Escape"));
        tab.press("Close").shows("The key cannot be shown again");
        tab.page().goBack();
        tab.confirm("Stay");

        waypost.withKey(tab.takeSecret("key")).get("/v1/me").expect(200);
    }

    private boolean wouldAskBeforeClosing() {
        return (boolean) tab.page().evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))");
    }

    /** Gives the link's route in the API. */
    private String openSettings() {
        String code = brand.shorten("https://shop.example/");
        tab.page().reload();
        tab.row(code).locator("a.short").click();
        tab.follow("Settings");
        return "/v1/links/" + code;
    }
}
