package waypost.system.support.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;

/** A report in a tab of the console, and the questions that the tab has put to the stats routes. */
public final class ReportPage {
    private final Tab tab;
    private final List<String> questions = new ArrayList<>();

    public ReportPage(Tab tab) {
        this.tab = tab;
        tab.page().onRequest(request -> {
            if (request.url().matches(".*/v1/.*stats.*breakdowns=.*")) {
                questions.add(URLDecoder.decode(request.url(), UTF_8));
            }
        });
    }

    /** The different addresses asked since the last call. One that was told to wait is asked more than once. */
    public List<String> takeQuestions() {
        List<String> asked = questions.stream().distinct().toList();
        questions.clear();
        return asked;
    }

    /** Waits until every card has its figures, and checks the total. */
    public ReportPage counts(int clicks) {
        assertThat(tab.figure("Clicks")).hasText(Integer.toString(clicks));
        assertThat(tab.page().locator("main [aria-busy], main .skeleton")).hasCount(0);
        assertThat(tab.figure("Clicks")).hasText(Integer.toString(clicks));
        return this;
    }

    public Locator rows(String card) {
        return tab.card(card).locator("li");
    }

    public Locator row(String card, String name) {
        return rows(card).filter(new Locator.FilterOptions().setHasText(name)).locator("button");
    }

    public ReportPage pick(String card, String name) {
        row(card, name).click();
        return this;
    }

    public Locator chips() {
        return tab.page().locator(".chip");
    }

    public Locator range() {
        return tab.card("Clicks over time").locator("h2");
    }

    public Locator bars(String interval) {
        return tab.chart("Clicks by " + interval).locator("i");
    }

    public Tab.Saved download(String card) throws IOException {
        return tab.download("Download " + card + " as CSV");
    }
}
