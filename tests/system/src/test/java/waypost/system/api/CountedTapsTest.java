package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import waypost.core.http.Percent;
import waypost.local.runner.Lambda;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Which taps are clicks, and on which link. */
class CountedTapsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient brand = waypost.newBrand();

    private static Answer stats(String code) {
        waypost.drain();
        return brand.get("/v1/links/" + code + "/stats").expect(200);
    }

    @Test
    void punctuationAfterACodeIsForgivenAndCountedOnTheCode() {
        String code = brand.shorten("https://example.com/");

        Stream.of(".", ")", "/", Percent.encodeComponent("।"))
                .forEach(stuck -> waypost.tap(code + stuck).expect(302));

        assertThat(stats(code).number("clicks")).isEqualTo(4);
    }

    @Test
    void headGetsTheRedirectWithNoBodyAndNoClick() {
        String code = brand.shorten("https://example.com/");

        Answer head = waypost.viewer().send("HEAD", "/" + code, null).expect(302);

        assertThat(head.location()).isEqualTo("https://example.com/");
        assertThat(head.bytes()).isEmpty();
        assertThat(stats(code).number("clicks")).isZero();
    }

    @Test
    void tapsFromTheCacheCountOnceEachThoughBothLogsHaveThem() {
        String code = brand.shorten("https://example.com/");

        IntStream.range(0, 20).forEach(i -> waypost.tap(code + "?fbclid=" + i).expect(302));
        waypost.deliverStandardLog();

        assertThat(stats(code).number("clicks")).isEqualTo(20);
    }

    @Test
    void tapsAreCountedLaterIfCountingIsDown() {
        String code = brand.shorten("https://example.com/");

        waypost.whileBroken(Set.of(Lambda.ROLLUP), () -> {
            waypost.tap(code).expect(302);
            assertThat(stats(code).number("clicks")).isZero();
        });

        brand.awaitClicks("/v1/links/" + code + "/stats", 1);
    }

    @Test
    void aSplitsVariantAndTheViewersCityReachTheReport() {
        String code = brand.create("""
                {"destination": "https://example.com/", "split": [
                    {"name": "a", "weight": 1, "destination": "https://example.com/a"},
                    {"name": "b", "weight": 1, "destination": "https://example.com/b"}]}""").text("code");

        String location = waypost.viewer()
                .in("BR", "São Paulo")
                .get("/" + code)
                .expect(302)
                .location();
        waypost.drain();

        String report = "/v1/links/" + code + "/stats?groupBy=";
        assertThat(location)
                .isEqualTo(
                        "https://example.com/" + brand.get(report + "variant").text("groups/0/key"));
        assertThat(brand.get(report + "city").text("groups/0/key")).contains("São Paulo");
    }
}
