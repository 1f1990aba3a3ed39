package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.standin.Receiver;

/** A request that makes a secret is sent again, because its answer was lost. */
class LostSecretsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final ApiClient repeating = brand.with("idempotency-key", "one form");

    @Test
    void aKeyIsMadeOnceAndTheRepeatSaysThatItCannotBeShown() {
        Map<String, String> request = Map.of("role", "viewer", "name", "Reports");
        Answer first = repeating.post("/v1/keys", request).expect(201);

        assertRepeats(first, repeating.post("/v1/keys", request));
        assertThat(brand.get("/v1/keys").each("name")).containsOnlyOnce("Reports");
    }

    @Test
    void aKeyIsRotatedOnce() {
        String rotate =
                "/v1/keys/" + brand.post("/v1/keys", Map.of("role", "viewer")).text("id") + "/rotate";
        Answer first = repeating.post(rotate).expect(201);

        assertRepeats(first, repeating.post(rotate));
        assertThat(brand.post(rotate).expect(409).text("code")).isEqualTo("key_ended");
    }

    @Test
    void aBrandIsMadeOnce() {
        ApiClient operator = waypost.operator().with("idempotency-key", Tokens.random(16));
        Map<String, Object> request = Map.of("name", "Twice", "destinationHosts", List.of("*"));
        Answer first = operator.post("/v1/admin/brands", request).expect(201);

        assertRepeats(first, operator.post("/v1/admin/brands", request));
        assertThat(operator.get("/v1/admin/brands/" + first.text("id") + "/keys")
                        .each("id"))
                .hasSize(1);
    }

    @Test
    void aWebhookIsAddedOnceAndShowsItsSecretAgain() {
        Map<String, Object> request = Map.of("url", "https://hooks.example/", "enabled", false);
        String secret = repeating.post("/v1/webhooks", request).expect(201).text("secret");

        assertThat(repeating.post("/v1/webhooks", request).text("secret"))
                .isEqualTo(secret)
                .startsWith("whsec_");
        assertThat(brand.get("/v1/webhooks").each("id")).hasSize(1);
    }

    @Test
    void aSecretIsRotatedOnceAndATestIsSentOnce() {
        try (Receiver receiver = new Receiver()) {
            String path = "/v1/webhooks/"
                    + brand.post("/v1/webhooks", Map.of("url", receiver.url(), "enabled", false))
                            .text("id");
            String secret = repeating.post(path + "/rotate").expect(200).text("secret");
            assertThat(repeating.post(path + "/rotate").expect(200).text("secret"))
                    .isEqualTo(secret);
            assertThat(brand.post(path + "/rotate").text("secret")).isNotEqualTo(secret);

            for (int press = 0; press < 2; press++) {
                brand.with("idempotency-key", "one test").post(path + "/ping").expect(202);
                waypost.drain();
            }
            assertThat(receiver.messages()).hasSize(1);
        }
    }

    @Test
    void aLateRepeatOfASecretsRotationUndoesNoLaterOne() {
        String path = "/v1/webhooks/"
                + brand.post("/v1/webhooks", Map.of("url", "https://hooks.example/", "enabled", false))
                        .text("id");
        repeating.post(path + "/rotate").expect(200);
        Answer later = brand.post(path + "/rotate").expect(200);

        Answer repeat = repeating.post(path + "/rotate").expect(200);

        assertThat(repeat.text("secret")).isEqualTo(later.text("secret"));
        assertThat(brand.get(path).number("version")).isEqualTo(later.number("version"));
    }

    @Test
    void aLateRepeatOfAKeysRotationUndoesNoLaterOne() {
        String rotate =
                "/v1/keys/" + brand.post("/v1/keys", Map.of("role", "viewer")).text("id") + "/rotate";
        Answer first = repeating.post(rotate).expect(201);
        Answer later = brand.post("/v1/keys/" + first.text("id") + "/rotate").expect(201);

        assertThat(repeating.post(rotate).expect(201).text("id")).isEqualTo(first.text("id"));

        waypost.withKey(first.text("apiKey")).get("/v1/me").expect(401);
        waypost.withKey(later.text("apiKey")).get("/v1/me").expect(200);
        assertThat(brand.get("/v1/keys").each("role"))
                .filteredOn("viewer"::equals)
                .hasSize(3);
    }

    private void assertRepeats(Answer first, Answer repeat) {
        assertThat(repeat.expect(201).text("id")).isEqualTo(first.text("id"));
        assertThat(repeat.json().has("apiKey")).isFalse();
        assertThat(repeat.text("warnings/0/code")).isEqualTo("key_not_shown");
        waypost.withKey(first.text("apiKey")).get("/v1/me").expect(200);
    }
}
