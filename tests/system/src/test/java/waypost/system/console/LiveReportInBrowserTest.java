package waypost.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.console.ReportPage;
import waypost.system.support.console.Tab;

@Tag("heavy")
class LiveReportInBrowserTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final String code = brand.post("/v1/links", "{\"destination\": \"https://shop.example/\"}")
            .expect(201)
            .text("code");
    private final Tab tab = Tab.signedIn(waypost, brand.key());
    private final ReportPage report = new ReportPage(tab);

    @BeforeEach
    void goLive() {
        tap();
        tab.open("Analytics");
        report.counts(1).takeQuestions();
        tab.press("Live").shows("By minute", "Complete as of", "when you leave the live view");
    }

    @AfterEach
    void close() {
        tab.close();
    }

    @Test
    void newTapsAppearWithoutTheWarehouseOrALossOfFocus() {
        tab.page().reload();
        report.counts(1).row("Devices", "Mobile").focus();
        tap();

        tab.page().clock().fastForward(10_000);

        assertThat(report.counts(2).row("Devices", "Mobile")).isFocused();
        assertThat(report.takeQuestions()).isNotEmpty().noneMatch(question -> question.contains("channel"));
    }

    @Test
    void aHiddenTabAsksNothingAndCatchesUpWhenShown() {
        setHidden(true);
        tap();
        report.takeQuestions();

        tab.page().clock().fastForward(60_000);
        tab.page().evaluate("fetch('./').then(answer => answer.text())");

        assertThat(report.takeQuestions()).isEmpty();
        setHidden(false);
        report.counts(2);
    }

    @Test
    void anOutageKeepsTheFiguresAndSaysThatTheyAreOld() {
        tab.expectFailure("ERR_FAILED").page().route("**/v1/stats?*", Route::abort);
        tab.page().clock().fastForward(10_000);
        tab.shows("These figures are not up to date");
        report.counts(1);

        tap();
        tab.page().unrouteAll();
        tab.page().clock().fastForward(10_000);

        report.counts(2);
        assertThat(tab.page().getByText("not up to date")).hasCount(0);
    }

    private void tap() {
        waypost.tap(code).expect(302);
        waypost.drain();
    }

    private void setHidden(boolean hidden) {
        tab.page().evaluate("""
                value => {
                    Object.defineProperty(document, 'hidden', {value, configurable: true});
                    document.dispatchEvent(new Event('visibilitychange'));
                }""", hidden);
    }
}
