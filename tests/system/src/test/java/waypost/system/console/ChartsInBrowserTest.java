package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.console.Tab.MARKUP;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

/** Has a system of its own, since it moves days and closes one. */
@Tag("heavy")
class ChartsInBrowserTest {
    /** Half past one in the morning of 10 March in India, and 9 March both in UTC and in the browser. */
    private static final Instant FIRST_TAPS = Instant.parse("2026-03-09T20:00:00Z");

    private static Waypost waypost;
    private static BrandClient brand;

    @BeforeAll
    static void tapOnTwoDays() {
        waypost = Waypost.fresh(Waypost.OPTIONS, FIRST_TAPS);
        brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));
        brand.create(Map.of(
                "alias",
                "tea-week",
                "title",
                MARKUP,
                "destination",
                "https://shop.example/",
                "split",
                List.of(
                        Map.of("name", "green", "weight", 1, "destination", "https://shop.example/green"),
                        Map.of("name", "black", "weight", 1, "destination", "https://shop.example/black"))));
        waypost.viewer()
                .in("IN", "Pune")
                .with("referer", "https://news.example/" + MARKUP)
                .get("/tea-week")
                .expect(302);
        waypost.viewer()
                .in("IN", "Pune")
                .with("referer", "https://" + MARKUP + "/")
                .get("/tea-week")
                .expect(302);
        waypost.deliverStandardLog();
        waypost.clock().advance(Duration.ofDays(1));
        waypost.viewer()
                .in("GB", MARKUP)
                .with("user-agent", Waypost.IPHONE)
                .get("/tea-week")
                .expect(302);
        waypost.drain();

        try (Tab operator = Tab.signedIn(waypost, waypost.operatorKey()).open("Reconciliation")) {
            operator.pressIn("2026-03-09", "Close now");
            assertThat(operator.row("2026-03-09").locator(".figures > div"))
                    .containsText(new String[] {"Clicks at the close2", "Drift0%"});
            operator.pressIn("2026-03-09", "Recount").shows("revision 2");
        }
    }

    @AfterAll
    static void stop() {
        waypost.close();
    }

    @Test
    void clicksFallOnTheBrandsClockAndOnlyOpenDaysAreProvisional() throws IOException {
        try (Tab tab = Tab.signedIn(waypost, brand.key()).open("Analytics").tick("Dates")) {
            tab.type("First day", "2026-03-10").type("Last day", "2026-03-11");
            Locator chart = tab.chart("Clicks by hour");
            assertThat(chart.locator("i")).hasCount(48);
            assertThat(tab.figure("Clicks")).hasText("3");
            tab.shows("Provisional until the daily close");

            chart.press("Home");
            chart.press("ArrowRight");
            assertThat(chart).hasAttribute("aria-valuetext", Pattern.compile("^2 clicks, Tue 10 Mar, 0?1:00"));
            chart.locator("i").nth(25).hover();
            assertThat(chart.locator(".tip")).containsText(Pattern.compile("1 click, provisional.*11 Mar, 0?1:00"));
            assertThat(chart.locator("i").nth(25)).hasClass(Pattern.compile("provisional"));
            assertThat(tab.download("Download Clicks over time as CSV").text()).contains("2026-03-10T01:00:00+05:30,2");
        }
    }

    @Test
    void clicksAreBrokenDownAndWhatViewersSentStaysText() {
        try (Tab tab = Tab.signedIn(waypost, brand.key())) {
            assertThat(tab.row("tea").locator(".trend")).hasText("3 clicks");
            tab.open("Analytics");
            assertThat(ranking(tab, "Places")).hasText(new String[] {"Pune267%", MARKUP + "133%"});
            assertThat(ranking(tab.tick("Countries"), "Places"))
                    .containsText(new String[] {"India2", "United Kingdom1"});
            assertThat(ranking(tab.tick("Systems"), "Devices")).containsText(new String[] {"Android2", "iOS1"});
            assertThat(ranking(tab, "Referrers"))
                    .containsText(new String[] {"Direct, or from an SMS2", "news.example1"});
            assertThat(ranking(tab, "Variants").first()).containsText(Pattern.compile("green|black"));

            assertThat(tab.follow(MARKUP).page().locator("h1")).containsText("/tea-week");
            assertThat(tab.figure("Clicks")).hasText("3");
        }
    }

    /** The rollup keeps only a referrer's host, so the markup has to be put into the answer on its way. */
    @Test
    void aReferrerWouldStayTextEvenIfTheRollupKeptIt() {
        try (Tab tab = Tab.signedIn(waypost, brand.key())) {
            tab.rewriteAnswers("breakdowns=city", "news.example", MARKUP);
            assertThat(tab.open("Analytics").card("Referrers")).containsText(MARKUP);
        }
    }

    private static Locator ranking(Tab tab, String title) {
        return tab.card(title).locator("li");
    }
}
