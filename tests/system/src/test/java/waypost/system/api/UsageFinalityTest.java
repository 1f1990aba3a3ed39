package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.Await;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** The meter counts a day once it is closed, which an operator may bring about before its figures are final. */
class UsageFinalityTest {
    @AutoClose
    private final Waypost waypost = Waypost.fresh(Waypost.OPTIONS, Instant.parse("2026-03-23T09:00:00Z"));

    private final BrandClient brand = waypost.newBrand();
    private final String code = brand.shorten("https://example.com/");

    @Test
    void aDayThatWasClosedEarlyIsCountedAndCalledProvisional() {
        tapAndPassADay(1);
        tapAndPassADay(2);
        usageOnceFinalUpTo("2026-03-23");
        waypost.operator().post("/v1/admin/days/2026-03-24/close");

        Answer early = Await.until(() -> brand.get("/v1/usage"), usage -> usage.number("clicks") == 3);

        assertThat(early.text("closedThrough")).isEqualTo("2026-03-23");
        assertThat(Shell.of(waypost, brand.key()).ok("usage --month 2026-03").out())
                .containsPattern("Closed through +2026-03-23");
        assertThat(early.number("provisionalClicks")).isEqualTo(2);
        assertThat(early.field("provisionalDays")).extracting(JsonNode::asText).containsExactly("2026-03-24");
        assertThat(Shell.of(waypost, brand.key()).ok("usage").err()).contains("include 2026-03-24");
        assertThat(Await.until(
                                () -> brand.get("/v1/stats?from=2026-03-24T00:00:00Z&to=2026-03-25T00:00:00Z"),
                                report -> report.field("final").asBoolean())
                        .number("clicks"))
                .as("a report calls the same clicks final, since they come from a close")
                .isEqualTo(2);

        waypost.clock().advance(Duration.ofDays(1));
        Answer settled = usageOnceFinalUpTo("2026-03-24");
        assertThat(settled.number("provisionalClicks")).isZero();
        assertThat(settled.json().has("warnings")).isFalse();
    }

    private void tapAndPassADay(int taps) {
        for (int i = 0; i < taps; i++) {
            waypost.tap(code).expect(302);
        }
        waypost.deliverStandardLog();
        waypost.clock().advance(Duration.ofDays(1));
    }

    private Answer usageOnceFinalUpTo(String day) {
        return Await.until(
                () -> {
                    waypost.run("close-days");
                    return brand.get("/v1/usage");
                },
                usage -> usage.text("closedThrough").equals(day));
    }
}
