package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** One call changes every link of a campaign. */
class CampaignsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String TEMPLATE = "https://shop.example/sale?c={customer_id}&n={name}";

    private final BrandClient brand = waypost.newBrand();
    private final Answer campaign = brand.post(
                    "/v1/campaigns", Map.of("name", "Diwali", "destination", TEMPLATE, "sender", "SHOPIN"))
            .expect(201);
    private final String path = "/v1/campaigns/" + campaign.text("id");
    private final Answer link = brand.create(
            Map.of("campaignId", campaign.text("id"), "values", Map.of("customer_id", "7", "name", "A&B #1")));

    private Answer tapLater() {
        waypost.outlastCaches();
        return waypost.tap(link.text("shortUrl"));
    }

    @Test
    void aPersonalLinkFollowsItsCampaign() {
        assertThat(link.text("shortUrl")).contains("/SHOPIN/");
        assertThat(tapLater().location()).isEqualTo("https://shop.example/sale?c=7&n=A%26B%20%231");

        brand.patch(path, Map.of("destination", "https://shop.example/{customer_id}/new"))
                .expect(200);
        assertThat(tapLater().location()).isEqualTo("https://shop.example/7/new");

        brand.post(path + "/deactivate").expect(200);
        assertThat(tapLater().expect(410).state()).isEqualTo("deactivated");
        brand.post(path + "/reactivate").expect(200);

        brand.patch(path, Map.of("expiresAt", waypost.clock().instant())).expect(200);
        assertThat(tapLater().expect(410).state()).isEqualTo("expired");
        brand.patch(path, Map.of("expiresAt", "2040-01-01T00:00:00Z")).expect(200);
        tapLater().expect(302);
    }

    @Test
    void aLinksHistoryIncludesItsCampaignsRepoint() {
        brand.patch(path, Map.of("destination", "https://shop.example/new?c={customer_id}"))
                .expect(200);

        Answer history = brand.get("/v1/links/" + link.text("code") + "/history");

        assertThat(history.each("action")).containsExactly("campaign.edited", "link.created");
        assertThat(history.each("destination"))
                .containsExactly("https://shop.example/new?c=7", link.text("destination"));
    }

    @Test
    void linksExpireNinetyDaysAfterTheSendUnlessToldOtherwise() {
        assertThat(Instant.parse(link.text("expiresAt")))
                .isEqualTo(Instant.parse(campaign.text("createdAt")).plus(Duration.ofDays(90)));
        assertThat(brand.patch(path, Map.of("sendAt", "2040-01-01T00:00:00Z")).text("expiresAt"))
                .isEqualTo("2040-03-31T00:00:00Z");

        brand.patch(path, Map.of("expiresAt", "2041-01-01T00:00:00Z"));
        assertThat(brand.patch(path, Map.of("sendAt", "2040-02-01T00:00:00Z")).text("expiresAt"))
                .isEqualTo("2041-01-01T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://{name}.shop.example/        | host
            https://shop.example{name}          | host
            https://%7Bname%7D/                 | scheme or host
            https://shop.example:{name}/        | host
            https://shop.example/?c={{name}}    | brace
            https://shop.example/?c={first name}| brace
            https://shop.example/?p={phone}     | only for
            """)
    void refusesATemplateThatItsLinksCouldNotFill(String template, String cause) {
        assertThat(brand.patch(path, Map.of("destination", template))
                        .expect(422)
                        .text("detail"))
                .contains(cause);
    }

    @Test
    void noTimeIsStoredThatCouldNotBeReadBack() {
        brand.patch(path, Map.of("expiresAt", "9999-12-31T23:59:59-05:00")).expect(422);
        brand.patch(path, Map.of("sendAt", "9999-12-31T00:00:00Z")).expect(200);

        tapLater().expect(302);
    }

    @Test
    void aRepeatedRequestMakesOneCampaign() {
        Map<String, String> request = Map.of("name", "Holi", "destination", TEMPLATE);
        String id = brand.with("idempotency-key", "holi")
                .post("/v1/campaigns", request)
                .expect(201)
                .text("id");

        assertThat(brand.with("idempotency-key", "holi")
                        .post("/v1/campaigns", request)
                        .expect(201)
                        .text("id"))
                .isEqualTo(id);
        assertThat(brand.get("/v1/campaigns").each("name")).containsExactly("Holi", "Diwali");
    }
}
