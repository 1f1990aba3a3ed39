package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.TableName;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Letting brands in, and their keys. */
class BrandsAndKeysTest {
    private static final Waypost waypost = Waypost.shared();
    private static final Map<String, String> LINK = Map.of("destination", "https://example.com/");

    private final BrandClient brand = waypost.newBrand();

    @Test
    void aKeyIsShownOnceStoredHashedAndDeadOnceRevoked() {
        Answer key =
                brand.post("/v1/keys", Map.of("name", "CRM", "role", "editor")).expect(201);
        ApiClient crm = waypost.withKey(key.text("apiKey"));
        String code = crm.post("/v1/links", LINK).expect(201).text("code");
        crm.post("/v1/links/" + code + "/deactivate").expect(200);
        brand.shorten("https://example.com/");

        String secret = key.text("apiKey").substring(19);
        assertThat(brand.get("/v1/keys").body() + brand.get("/v1/audit").body())
                .contains("CRM")
                .doesNotContain(secret);
        assertThat(waypost.backend()
                        .tables()
                        .get(TableName.CONTROL.key("key#" + key.text("id")))
                        .orElseThrow()
                        .body())
                .doesNotContain(secret);
        waypost.withKey(key.text("apiKey").substring(0, 19) + "x".repeat(32))
                .get("/v1/me")
                .expect(401);

        brand.delete("/v1/keys/" + key.text("id")).expect(204);
        crm.get("/v1/me").expect(401);
        assertThat(waypost.operator()
                        .get("/v1/admin/keys/" + key.text("id") + "/links")
                        .each("code"))
                .containsExactly(code);
        assertThat(waypost.operator()
                        .get("/v1/admin/audit?keyId=" + key.text("id"))
                        .each("action"))
                .containsExactly("link.deactivated");
    }

    @Test
    void aRotatedKeyWorksUntilItsGraceEnds() {
        Answer rotated = brand.post(
                        "/v1/keys/" + brand.get("/v1/me").text("keyId") + "/rotate", Map.of("graceSeconds", 120))
                .expect(201);

        brand.get("/v1/me").expect(200);
        waypost.clock().advance(Duration.ofMinutes(2));
        brand.get("/v1/me").expect(401);
        assertThat(waypost.withKey(rotated.text("apiKey")).get("/v1/me").text("role"))
                .isEqualTo("admin");
    }

    @Test
    void aRotationCannotPassTheLimitOnKeysButALeakedKeyIsAlwaysReplaced() {
        for (int working = 1; working < 100; working++) {
            brand.post("/v1/keys", Map.of("role", "viewer")).expect(201);
        }
        String rotate = "/v1/keys/" + brand.get("/v1/me").text("keyId") + "/rotate";

        assertThat(brand.post("/v1/keys", Map.of("role", "viewer")).expect(409).text("code"))
                .isEqualTo("too_many_keys");
        assertThat(brand.post(rotate, Map.of("graceSeconds", 60)).expect(409).text("code"))
                .isEqualTo("too_many_keys");
        brand.post(rotate).expect(201);
    }

    @Test
    void theOperatorGivesALockedOutBrandANewKey() {
        brand.delete("/v1/keys/" + brand.get("/v1/me").text("keyId")).expect(204);

        String key = waypost.operator()
                .post("/v1/admin/brands/" + brand.id() + "/keys", Map.of("role", "admin"))
                .expect(201)
                .text("apiKey");

        assertThat(waypost.withKey(key).get("/v1/brand").text("id")).isEqualTo(brand.id());
    }

    @Test
    void aSuspendedBrandMakesNothingButItsLinksGoOn() {
        String code = brand.shorten("https://example.com/");
        waypost.operator()
                .post("/v1/admin/brands/" + brand.id() + "/suspend", Map.of("reason", "Unpaid invoice"))
                .expect(200);

        assertThat(brand.post("/v1/links", LINK).expect(403).text("detail")).contains("Unpaid invoice");
        brand.patch("/v1/links/" + code, LINK).expect(403);
        waypost.tap(code).expect(302);
        brand.post("/v1/links/" + code + "/deactivate").expect(200);

        waypost.operator().post("/v1/admin/brands/" + brand.id() + "/resume").expect(200);
        brand.create(LINK);
    }

    @Test
    void aBrandChangesItsPreferencesButNotItsLimits() {
        assertThat(brand.patch("/v1/brand", Map.of("timeZone", "Asia/Kathmandu"))
                        .expect(200)
                        .text("timeZone"))
                .isEqualTo("Asia/Kathmandu");

        for (Map<String, ?> patch : List.of(
                Map.of("destinationHosts", List.of("*")),
                Map.of("linksPerMonth", 1),
                Map.of("timeZone", "India"),
                Map.of("appSchemes", List.of("x-safari-https")))) {
            brand.patch("/v1/brand", patch).expect(422);
        }
        waypost.operator()
                .patch("/v1/admin/brands/" + brand.id(), Map.of("destinationHosts", List.of("shop.example")))
                .expect(200);
        brand.post("/v1/links", LINK).expect(422);
        waypost.operator()
                .patch("/v1/admin/brands/" + brand.id(), Map.of("appSchemes", List.of("JavaScript")))
                .expect(422);
    }
}
