package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.management.text.Formulas;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.ReportPage;
import waypost.system.support.console.Tab;

/** A marketer's questions, asked by clicking, at ten past seven in the evening of Tuesday 10 March in India. */
@Tag("heavy")
class ReportsInBrowserTest {
    private static final String DESKTOP =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36";
    private static final List<String> AWKWARD_TAGS = List.of("=1+1", "'@x", "+91", "-a", "a,\"b\"");

    private static Waypost waypost;
    private static BrandClient brand;

    private final Tab tab = Tab.signedIn(waypost, brand.key());
    private final ReportPage report = new ReportPage(tab);

    /** Two taps last week, one at five past six today, and five just now. */
    @BeforeAll
    static void tap() {
        waypost = Waypost.fresh(Waypost.OPTIONS, Instant.parse("2026-03-02T13:35:00Z"));
        brand = waypost.newBrand(Map.of("name", "Chai Co", "timeZone", "Asia/Kolkata"));
        brand.create(Map.of(
                "alias",
                "tea-week",
                "title",
                "Tea",
                "destination",
                "https://shop.example/?utm_source=sms",
                "tags",
                List.of("diwali")));
        brand.create(Map.of(
                "alias",
                "coffee-day",
                "title",
                "Coffee",
                "destination",
                "https://shop.example/",
                "tags",
                AWKWARD_TAGS));
        tapFrom("IN", "Mumbai", "/tea-week");
        tapFrom("IN", "Pune", "/tea-week");
        waypost.drain();
        waypost.clock().advance(Duration.ofDays(8).minusHours(1));
        tapFrom("IN", "Mumbai", "/tea-week");
        waypost.drain();
        waypost.clock().advance(Duration.ofMinutes(65));
        tapFrom("IN", "Mumbai", "/tea-week");
        tapFrom("IN", "Mumbai", "/tea-week?_qr");
        waypost.viewer()
                .in("IN", "Mumbai")
                .with("user-agent", DESKTOP)
                .get("/coffee-day")
                .expect(302);
        tapFrom("SG", "Singapore", "/coffee-day");

        Uploads uploads = new Uploads(brand, waypost.anonymous());
        String campaign = uploads.campaignWith(Map.of("segments", List.of("tier")));
        String links = uploads.result(uploads.run(
                "/v1/campaigns/" + campaign + "/jobs", "{}", "customer_id,tier\n1,gold:" + MARKUP + "\n2,plain\n"));
        tapFrom("IN", "Pune", Uploads.column(links, "short_url").getFirst());
        waypost.drain();
    }

    @AfterEach
    void close() {
        tab.close();
    }

    @AfterAll
    static void stop() {
        waypost.close();
    }

    @Test
    void aTagFiltersThePageInOneRequestAndLivesInTheAddress() {
        analytics();
        List<String> unfiltered = report.takeQuestions();
        assertThat(unfiltered).hasSize(2);
        assertThat(unfiltered.getFirst()).contains("hourOfWeek", "topLinks").doesNotContain("channel");
        assertThat(unfiltered.getLast()).contains("from=2026-03-03T18:30:00Z&to=2026-03-10T13:45:00Z", "channel");
        assertThat(tab.button("Share")).hasCount(0);

        report.pick("Tags", "diwali").counts(3);
        assertThat(report.row("Tags", "diwali")).isFocused();
        assertThat(report.rows("Top links")).hasText(new String[] {"Tea3100%"});
        tab.tick("Countries").tick("Browsers");
        assertThat(report.rows("Places")).hasText(new String[] {"India3100%"});
        assertThat(report.takeQuestions()).singleElement().asString().contains("tag=diwali");
        assertThat(tab.button("Share")).isVisible();

        tab.page().reload();
        assertThat(report.counts(3).chips()).hasText(new String[] {"Tag: diwali"});
        tab.page().goBack();
        assertThat(report.counts(6).chips()).hasCount(0);
        tab.page().goForward();
        report.counts(3);
        tab.press("Remove the filter Tag: diwali");
        report.counts(6);
    }

    @Test
    void mobileClicksFromMumbaiAreShownByHourAndABarNarrowsTheRange() {
        analytics().pick("Places", "Mumbai").counts(4).pick("Devices", "Mobile").counts(3);
        assertThat(report.chips()).hasText(new String[] {"City: Mumbai", "Device: Mobile"});
        Locator chart = tab.chart("Clicks by hour");
        chart.press("End");
        assertThat(chart).hasAttribute("aria-valuetext", Pattern.compile("^2 clicks.*19:00"));
        chart.press("ArrowLeft");
        assertThat(chart).hasAttribute("aria-valuetext", Pattern.compile("^1 click.*18:00"));

        chart.press("Enter");

        assertThat(report.counts(1).bars("minute")).hasCount(60);
        assertThat(tab.chart("Clicks by minute")).isFocused();
        tab.page().reload();
        assertThat(report.counts(1).range()).hasText(Pattern.compile("10 Mar 2026, 18:00\\W+19:00"));
    }

    @Test
    void scansAreSetAgainstTapsAndThisWeekAgainstTheLast() {
        assertThat(analytics().rows("Channels")).hasText(new String[] {"Link taps583%", "QR scans117%"});

        tab.press("Compare").shows("+200%", "from 2", "Previous period: 25 Feb");
        assertThat(tab.page().locator(".plot .previous path")).isVisible();
        report.pick("Channels", "QR scans").counts(1);
        tab.page().reload();
        tab.shows("+1 from 0").tick("24 h").shows("Previous period: 8 Mar 2026, 20:00");
    }

    @Test
    void theMapReachesSingaporeAndTheGridNamesTheBusiestHour() {
        analytics();
        tab.shows("Busiest: Tuesday 19:00, with 5 clicks");
        Locator grid = tab.chart("Clicks by weekday and hour");
        grid.press("ArrowLeft");
        assertThat(grid).hasAttribute("aria-valuetext", "1 click, Tuesday 18:00");

        tab.page().setViewportSize(360, 740);
        tab.button("India: 5 clicks, 83%").press("ArrowRight");
        assertThat(tab.button("Singapore: 1 click, 17%")).isFocused();
        tab.press("Singapore: 1 click, 17%");
        assertThat(report.counts(1).chips()).hasText(new String[] {"Country: Singapore"});
    }

    @Test
    void aValueThatNoCardShowsCanBeTyped() {
        analytics();
        tab.press("Filter")
                .choose("Filter by", "Country")
                .type("Value", "Atlantis")
                .press("Add filter");
        tab.shows("There is no such country").type("Value", "brazil").confirm("Add filter");
        tab.shows("No clicks in this range");

        tab.press("Filter").choose("Filter by", "Country").type("Value", "sg").confirm("Add filter");
        assertThat(report.counts(1).chips()).hasText(new String[] {"Country: Brazil", "Country: Singapore"});
        assertThat(tab.page().url()).endsWith("country=BR&country=SG");
        tab.press("Clear filters");
        report.counts(6);
    }

    @Test
    void aCampaignFiltersTheBrandAndASegmentFiltersTheCampaign() {
        analytics().pick("Campaigns", "Sale").counts(1);
        tab.page().reload();
        assertThat(report.chips()).hasText(new String[] {"Campaign: Sale"});

        tab.open("Campaigns").follow("Sale").follow("Clicks");
        report.counts(1).takeQuestions();
        report.pick("Segment: tier", "gold").counts(1);
        assertThat(report.takeQuestions())
                .singleElement()
                .asString()
                .contains("segment=tier:gold:" + MARKUP, "exact=false");
        tab.page().reload();
        assertThat(report.counts(1).chips()).hasText(new String[] {"tier: gold:" + MARKUP});
        assertThat(tab.button("Share")).isVisible();
    }

    @Test
    void aWeekCanBeSeenAndDownloadedByDay() throws IOException {
        analytics();
        assertThat(tab.field("Minutes")).isHidden();
        tab.tick("Days");

        assertThat(report.bars("day")).hasCount(7);
        assertThat(report.download("Clicks over time").text().lines())
                .hasSize(8)
                .startsWith("start,clicks", "2026-03-04T00:00:00+05:30,0")
                .endsWith("2026-03-10T00:00:00+05:30,6");
        report.bars("day").last().click();
        assertThat(report.bars("hour")).hasCount(24);
        assertThat(report.range()).hasText("10 Mar 2026");
    }

    /** The tap at five past six is more than an hour old, but in the quarter hour where the range starts. */
    @Test
    void theLastHoursCardsAddUpToItsTotal() {
        analytics();
        tab.tick("1 h");

        assertThat(report.range()).hasText(Pattern.compile("10 Mar 2026, 18:00\\W+19:15"));
        report.counts(6);
        for (String card : List.of("Places", "Devices", "Referrers", "Top links", "Channels", "Campaigns", "UTM")) {
            assertThat(report.rows(card).locator("b").allTextContents().stream()
                            .mapToInt(Integer::parseInt)
                            .sum())
                    .as(card)
                    .isEqualTo(6);
        }
    }

    @Test
    void theTooltipHoldsItsTextAndStaysOnAPhonesScreen() {
        analytics();
        tab.press("Compare").shows("Previous period").page().setViewportSize(360, 740);
        for (String drawing : List.of("Clicks by hour", "Clicks by weekday and hour")) {
            for (String end : List.of("Home", "End")) {
                tab.chart(drawing).press(end);

                Locator tip = tab.chart(drawing).locator(".tip");
                BoundingBox box = tip.boundingBox();
                assertThat(box.width).isGreaterThan(80);
                assertThat(box.x).isBetween(0.0, 360 - box.width);
                assertThat(tip.evaluate("tip => tip.scrollWidth <= tip.clientWidth"))
                        .isEqualTo(true);
                assertThat(tab.page().evaluate("document.documentElement.scrollWidth <= innerWidth"))
                        .isEqualTo(true);
            }
        }
    }

    @Test
    void aFingersFirstTapReadsABarAndItsSecondNarrowsToIt() {
        analytics();
        Locator chart = tab.chart("Clicks by hour");
        Locator bar = chart.locator("i").last();
        BoundingBox box = bar.boundingBox();
        Map<String, ?> touch = Map.of("pointerType", "touch", "clientX", box.x + box.width / 2);
        String address = tab.page().url();

        List.of("pointerdown", "click").forEach(event -> chart.dispatchEvent(event, touch));
        assertThat(chart.locator(".tip").isVisible()).isTrue();
        assertThat(tab.page().url()).isEqualTo(address);

        List.of("pointerdown", "click").forEach(event -> chart.dispatchEvent(event, touch));
        tab.chart("Clicks by minute").waitFor();
    }

    @Test
    void aDownloadHoldsTheFiguresOnScreenAndIsNamedForThem() throws IOException {
        analytics().pick("Places", "Singapore").counts(1);
        tab.page().route("**/v1/**", Route::abort);

        Tab.Saved devices = report.download("Devices");
        assertThat(devices.name()).isEqualTo("chai-co-singapore_device_2026-03-04_to_2026-03-10T1915.csv");
        assertThat(devices.text()).isEqualTo("device,clicks,name\nmobile,1,Mobile\n");
        assertThat(Uploads.column(report.download("Tags").text(), "tag"))
                .containsExactlyInAnyOrderElementsOf(
                        AWKWARD_TAGS.stream().map(Formulas::disarm).toList());
        assertThat(report.download("Clicks over time").text()).endsWith("2026-03-10T19:00:00+05:30,1\n");
        assertThat(report.download("Map").text()).contains("SG,1,Singapore");
        assertThat(report.download("Top links").text()).contains("/coffee-day,Coffee,1");
        assertThat(report.download("Hours of the week").text().lines())
                .hasSize(169)
                .contains("tue,19,1");
    }

    @Test
    void aTopLinkOpensWithTheRangeAndTheFiltersThatApply() {
        analytics();
        tab.tick("30 days");
        report.counts(8)
                .pick("Campaigns", "No campaign")
                .counts(7)
                .pick("Places", "Mumbai")
                .counts(5);

        tab.follow("Tea");

        assertThat(tab.page().locator("h1")).containsText("/tea-week");
        assertThat(report.counts(4).chips()).hasText(new String[] {"City: Mumbai"});
        assertThat(tab.field("30 days")).isChecked();
    }

    @Test
    void aRefusalByTheWarehouseSpoilsOnlyItsOwnCards() {
        tab.expectFailure("503")
                .page()
                .route(
                        url -> url.contains("breakdowns=channel"),
                        route -> route.fulfill(new Route.FulfillOptions()
                                .setStatus(503)
                                .setBody("{\"detail\": \"The warehouse is busy.\"}")));
        tab.open("Analytics").shows("The warehouse is busy.");
        assertThat(report.counts(6).rows("Places")).hasCount(3);

        tab.page().unrouteAll();
        tab.press("Try again");
        assertThat(report.rows("Channels")).hasCount(2);
    }

    @Test
    void aLateAnswerDoesNotReplaceANewerOne() {
        analytics();
        List<Route> held = new ArrayList<>();
        tab.page().route(url -> url.contains("from=2026-02-09"), held::add);
        tab.tick("30 days").page().waitForCondition(() -> !held.isEmpty());
        tab.tick("1 h");
        assertThat(report.bars("minute")).hasCount(75);
        report.counts(6);

        tab.page()
                .waitForResponse(answer -> answer.url().contains("from=2026-02-09"), held.getFirst()::resume)
                .finished();

        // A whole exchange later, the page has had time to draw what it should not.
        tab.page().evaluate("fetch('./').then(answer => answer.text())");
        assertThat(tab.figure("Clicks").textContent()).isEqualTo("6");
    }

    private ReportPage analytics() {
        tab.open("Analytics");
        return report.counts(6);
    }

    private static void tapFrom(String country, String city, String link) {
        waypost.viewer().in(country, city).get(link).expect(302);
    }
}
