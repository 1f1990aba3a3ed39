package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static waypost.system.support.Uploads.column;
import static waypost.system.support.console.Tab.MARKUP;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.console.Tab;

@Tag("heavy")
class RatesInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final Tab tab = Tab.signedIn(waypost, brand.key());

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void aCampaignShowsItsRateTestSegmentsAndSends() {
        makeTappedCampaign();

        assertThat(tab.open("Campaigns").row("Sale")).containsText("25");
        assertThat(tab.follow("Sale").figure("Click rate")).hasText("25.0%");
        tab.follow("Results");
        assertThat(tab.card("A/B test")).containsText("There is no winner yet.");
        assertThat(tab.card("Segments").locator("tbody tr").first()).containsText(MARKUP);
        assertThat(tab.card("Segments").locator("tbody tr").first()).containsText("50.0%");

        tab.press("Send a reminder").type("Name", "Last call").confirm("Make the reminder");
        assertThat(tab.page().locator("h1")).hasText("Last call");
        assertThat(tab.figure("Links made")).hasText("3");
        assertThat(tab.follow("Results").card("Sends").locator("tbody tr"))
                .containsText(new String[] {"Sale", "Last call"});
        tab.shows("1 of 4 people tapped");
    }

    @Test
    void theWinnerCanBeUsedForEveryone() {
        String campaign = "/v1/campaigns/" + uploads.campaignWith(Map.of("split", Uploads.split(50, 50)));
        String result = uploads.result(uploads.run(campaign + "/jobs", "{}", Uploads.customers(40)));
        List<String> links = Uploads.column(result, "short_url");
        List<String> variants = Uploads.column(result, "variant");
        IntStream.range(0, 40).filter(row -> variants.get(row).equals("b")).forEach(row -> waypost.tap(links.get(row)));
        waypost.drain();

        assertThat(tab.open("Campaigns").row("Sale")).containsText("A/B test: a, b");
        tab.follow("Sale").follow("Results").press("Use b for everyone").confirm("End the test");

        assertThat(tab.page().locator(".leads-to")).containsText("https://shop.example/b?c={customer_id}");
        assertThat(tab.card("A/B test")).containsText("“b” wins");
    }

    @Test
    void aReminderOfSeveralFilesWithoutAKeyAsksFirst() {
        String jobs = uploads.campaign() + "/jobs";
        uploads.run(jobs, "{}", Uploads.customers(2));
        uploads.run(jobs, "{}", Uploads.customers(2));

        tab.open("Campaigns").follow("Sale").press("Send a reminder").press("Make the reminder");

        tab.shows("each row counts as a person");
        assertThat(tab.page().locator("h1")).hasText("Sale");
    }

    @Test
    void resultsAppearOnceTheWarehouseHasCountedThem() {
        makeTappedCampaign();
        tab.page()
                .route(
                        url -> url.contains("exact=true"),
                        route -> route.fulfill(new Route.FulfillOptions()
                                .setStatus(202)
                                .setHeaders(Map.of("retry-after", "1"))
                                .setBody("{}")),
                        new Page.RouteOptions().setTimes(1));

        assertThat(tab.open("Campaigns").follow("Sale").follow("Results").card("A/B test"))
                .containsText("There is no winner yet.");
    }

    @Test
    void anArchivedCampaignIsListedOnlyWhenAskedFor() {
        for (String name : List.of("Spring", "Winter")) {
            brand.post(
                            "/v1/campaigns",
                            Map.of("name", name, "destination", Uploads.TEMPLATE, "archived", name.equals("Winter")))
                    .expect(201);
        }

        assertThat(tab.open("Campaigns").shows("Spring").row("Winter")).hasCount(0);
        assertThat(tab.tick("Archived").shows("Winter").row("Spring")).hasCount(0);
    }

    private void makeTappedCampaign() {
        String id = brand.post("/v1/campaigns", """
                {"name": "Sale", "destination": "https://shop.example/?c={id}", "segments": ["city"], "split": [
                    {"name": "a", "weight": 1, "destination": "https://shop.example/a"},
                    {"name": "b", "weight": 1, "destination": "https://shop.example/b"}]}""").expect(201).text("id");
        String file = "id,city\n1,%s\n2,%<s\n3,Pune\n4,Pune\n".formatted(MARKUP);
        String result = uploads.result(uploads.run("/v1/campaigns/" + id + "/jobs", "{}", file));
        waypost.tap(column(result, "short_url").getFirst());
        waypost.drain();
    }
}
