package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** What chat apps and social sites are shown of a link. */
class PreviewsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String WHATSAPP = "WhatsApp/2.23.20.0 A";
    private static final String PREVIEW = """
            "preview": {"title": "Tea <b>& \\"cake\\"", "description": "आधी कीमत", "imageUrl": "https://cdn.example/a b.png"}""";

    private final BrandClient brand = waypost.newBrand();
    private final ApiClient robot = waypost.viewer().with("user-agent", WHATSAPP);

    @Test
    void aRobotGetsTheTagsAndAPersonTheRedirectEachFromItsOwnCacheEntry() {
        String code = link(PREVIEW + ", \"maxClicks\": 5");
        // Only the kind of client tells this viewer from the robot.
        ApiClient person = waypost.viewer().with("user-agent", "Nokia6300/2.0 Profile/MIDP-2.0");

        Answer page = robot.get("/" + code).expect(200);
        assertThat(person.get("/" + code).expect(302).location()).isEqualTo("https://example.com/secret");
        assertThat(robot.get("/" + code).expect(200).header("x-cache")).isEqualTo("Hit");

        assertThat(page.body())
                .contains(
                        "<meta property=\"og:title\" content=\"Tea &lt;b&gt;&amp; &quot;cake&quot;\">",
                        "<meta property=\"og:description\" content=\"आधी कीमत\">",
                        "<meta property=\"og:image\" content=\"https://cdn.example/a%20b.png\">")
                .doesNotContain("<b>", "<script", "refresh");
        assertThat(page.response().headers().map()).doesNotContainKeys("x-waypost-page", "x-waypost-plan");
        waypost.drain();
        assertThat(brand.awaitClicks("/v1/links/" + code + "/stats", 1).number("bots"))
                .isEqualTo(2);
        assertThat(brand.get("/v1/clicks").each("bot")).containsOnlyOnce("null").contains("preview");
    }

    @Tag("embedded")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_11_1) AppleWebKit/601.2.4 (KHTML, like Gecko) Version/9.0.1 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
                "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
                "TelegramBot (like TwitterBot)",
                "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
                "LinkedInBot/1.0 (compatible; Mozilla/5.0; Apache-HttpClient +http://www.linkedin.com)",
                "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5",
                "Mozilla/5.0 (X11; Linux x86_64) Chrome/56.0.2924.87 Google (+https://developers.google.com/+/web/snippet/)"
            })
    void aRobotIsRedirectedUnlessTheLinkHasAPreview(String agent) {
        ApiClient client = waypost.viewer().with("user-agent", agent);

        assertThat(client.get("/" + link(PREVIEW)).expect(200).state()).isEqualTo("preview");
        client.get("/" + link("\"title\": \"Private\", \"preview\": {\"title\": \" \"}"))
                .expect(302);
    }

    @Tag("embedded")
    @Test
    void thePagesOwnAddressIsTheShortLink() {
        Answer link = brand.create("{\"destination\": \"https://example.com/\", " + PREVIEW + "}");

        assertThat(robot.get("/" + link.text("code")).expect(200).body())
                .contains("<meta property=\"og:url\" content=\"" + link.text("shortUrl") + "\">");
    }

    @Tag("embedded")
    @Test
    void aLinkThatDoesNotRedirectShowsNothingOfItsPreview() {
        String stopped = link(PREVIEW);
        String blocked = link(PREVIEW);
        String locked = link(PREVIEW + ", \"password\": \"oolong\"");
        String expired =
                link(PREVIEW + ", \"expiresAt\": \"" + waypost.clock().instant().plusSeconds(20) + "\"");
        robot.get("/" + stopped).expect(200);
        brand.post("/v1/links/" + stopped + "/deactivate").expect(200);
        waypost.operator()
                .post(
                        "/v1/admin/blocks",
                        Map.of(
                                "scope",
                                "link",
                                "target",
                                brand.get("/v1/links/" + blocked).text("shortUrl"),
                                "reason",
                                "Fraud"))
                .expect(201);
        waypost.clock().advance(Duration.ofSeconds(30));

        Map.of(stopped, "deactivated", blocked, "blocked", locked, "password", expired, "expired")
                .forEach((code, state) -> {
                    Answer page = robot.get("/" + code);
                    assertThat(page.state()).isEqualTo(state);
                    assertThat(page.body()).doesNotContain("og:", "Tea", "cdn.example", "secret");
                });
        assertThat(brand.get("/v1/links/" + locked).warnings()).containsExactly("preview_unused");
    }

    @Tag("embedded")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            title       | a                     | 201  | 200 characters
            description | a                     | 501  | 500 characters
            imageUrl    | https://cdn.example/  | 103  | 2,048 bytes
            imageUrl    | javascript:alert(1)   | 1    | https://
            imageUrl    | https://a@cdn.example | 1    | credentials
            """)
    void aBadFieldIsRefusedByName(String field, String text, int times, String advice) {
        Answer refusal = brand.post(
                        "/v1/links",
                        Map.of("destination", "https://example.com/", "preview", Map.of(field, text.repeat(times))))
                .expect(422);

        assertThat(refusal.text("field")).isEqualTo("preview." + field);
        assertThat(refusal.text("detail")).contains(advice);
    }

    private String link(String fields) {
        return brand.create("{\"destination\": \"https://example.com/secret\", " + fields + "}")
                .text("code");
    }
}
