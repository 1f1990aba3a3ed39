package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.ApiClient;
import waypost.system.support.release.ReleasedSystem;

/** The release's reviews say neither where a link led nor which hold an appeal is against. */
class ReleasedReviewsTest {
    @Test
    void historyTellsWhereALinkLedAndAnAppealEndsWithItsBlock(@TempDir Path folder) throws IOException {
        try (ReleasedSystem system = new ReleasedSystem(folder)) {
            ApiClient operator = system.as("operator");
            ApiClient shop = system.as("shop");

            shop.patch("/v1/links/reported", Map.of("destination", "https://shop.example/harmless"))
                    .expect(200);
            assertThat(operator.get("/v1/admin/reviews?q=/reported").text("items/0/formerDestinations/0"))
                    .isEqualTo("https://shop.example/reported");

            assertThat(operator.get("/v1/admin/reviews?q=is-blocked").each("appealPending"))
                    .containsExactly("true");
            operator.delete("/v1/admin/blocks/"
                            + shop.get("/v1/links/is-blocked/hold").text("block/id"))
                    .expect(204);
            assertThat(operator.get("/v1/admin/reviews?q=is-blocked").each("id"))
                    .isEmpty();
        }
    }
}
