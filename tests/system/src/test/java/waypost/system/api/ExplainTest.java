package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Percent;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Explain takes whatever a customer pasted, and answers in the brand's terms. */
class ExplainTest {
    private static final Waypost waypost = Waypost.shared();

    private final BrandClient brand = waypost.newBrand(Map.of("timeZone", "Asia/Kolkata"));

    private static Answer explain(ApiClient caller, String text) {
        return caller.get("/v1/explain?url=" + Percent.encodeComponent(text)).expect(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Claim your prize URL",
                "Hi, 24/7 offer:URL. Stop: https://shop.example/stop",
                "See shop.example/terms and/or (URL)",
                "आपका ऑफ़र\nURL।",
                "Tap here...localhost/CODE now",
                "Dead: localhost/no-such-code, live: <URL>",
                "CODE",
                " 'CODE'. "
            })
    void findsTheLinkInAMessageOrByItsCode(String message) {
        Answer link = brand.create(Map.of("destination", "https://example.com/"));

        Answer explained =
                explain(brand, message.replace("CODE", link.text("code")).replace("URL", link.text("shortUrl")));

        assertThat(explained.text("outcome")).isEqualTo("redirect");
        assertThat(explained.text("link/code")).isEqualTo(link.text("code"));
    }

    @Test
    void aCodeAloneIsLookedForOnTheBrandsOwnDomainsAndForNoOtherBrand() {
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        brand.create(
                Map.of("destination", "https://example.com/", "domain", domain, "alias", "sale", "sender", "SHOPIN"));

        assertThat(explain(brand, "sale").text("outcome")).isEqualTo("redirect");
        assertThat(explain(waypost.newBrand(), brand.shorten("https://example.com/"))
                        .text("outcome"))
                .isEqualTo("unknown");
        assertThat(explain(brand, "nothing here").text("reasons/0")).isEqualTo("This text holds no short link.");
    }

    @Test
    void timesAreInTheBrandsZoneAndAComingEndIsMentioned() {
        int year = waypost.clock().instant().atZone(ZoneOffset.UTC).getYear() + 2;
        Answer link = brand.create(Map.of(
                "destination", "https://example.com/", "expiresAt", year + "-03-01T20:00:00Z", "maxClicks", 1000));

        Answer coming = explain(brand, link.text("shortUrl"));
        assertThat(coming.text("reasons/1"))
                .isEqualTo("The link expires on 2 Mar " + year + " at 01:30 (Asia/Kolkata).");
        assertThat(coming.text("notes/0")).contains("cap of 1,000");

        brand.patch("/v1/links/" + link.text("code"), Map.of("expiresAt", "2020-03-01T20:00:00Z"))
                .expect(200);
        assertThat(explain(waypost.operator(), link.text("shortUrl")).text("reasons/0"))
                .isEqualTo("The link expired on 2 Mar 2020 at 01:30 (Asia/Kolkata).");
    }
}
