package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Where a link sends whom, and what Explain says of it. */
class RoutingTest {
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient brand = waypost.newBrand();

    private static String create(String fields) {
        return brand.create("{\"destination\": \"https://example.com/\", " + fields + "}")
                .text("code");
    }

    private static Answer explain(String pasted, String more) {
        return brand.get("/v1/explain?url=" + Percent.encodeComponent(pasted) + more)
                .expect(200);
    }

    @Test
    void theFirstMatchingRuleDecides() {
        String code = create("""
                "rules": [{"countries": ["in"], "os": ["ios"], "destination": "https://example.com/in-ios"},
                          {"countries": ["IN", "NP"], "destination": "https://example.com/in"}]""");
        ApiClient inIndia = waypost.viewer().in("IN", "Pune");

        assertThat(inIndia.with("user-agent", Waypost.IPHONE).get("/" + code).location())
                .endsWith("/in-ios");
        assertThat(inIndia.get("/" + code).location()).endsWith("/in");
        assertThat(waypost.viewer().in("GB", "Leeds").get("/" + code).location())
                .endsWith(".com/");
        Answer explained = explain("localhost/" + code, "&country=IN&os=android&language=hi-IN");
        assertThat(explained.number("rule")).isEqualTo(1);
        assertThat(explained.text("destination")).endsWith("/in");
    }

    @Test
    void aTimeWindowOpensAndClosesOnTimeDespiteTheCache() {
        Instant from = waypost.clock().instant().plusSeconds(120);
        String code = create(
                "\"rules\": [{\"from\": \"%s\", \"until\": \"%s\", \"destination\": \"https://example.com/flash\"}]"
                        .formatted(from, from.plusSeconds(60)));

        waypost.clock().set(from.minusSeconds(8));
        assertThat(waypost.tap(code).location()).endsWith(".com/");
        waypost.clock().set(from);
        assertThat(waypost.tap(code).location()).endsWith("/flash");
        waypost.clock().set(from.plusSeconds(60));
        assertThat(waypost.tap(code).location()).endsWith(".com/");
    }

    @Test
    void aSplitFollowsItsWeightsAndSticksToEachViewer() {
        String code = create("""
                "utm": {"source": "sms"}, "split": [{"name": "a", "weight": 3, "destination": "https://example.com/a"},
                                                    {"name": "b", "weight": 1, "destination": "https://example.com/b"}]""");
        List<String> locations = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            ApiClient viewer = waypost.viewer();
            locations.add(viewer.get("/" + code).location());
            assertThat(viewer.get("/" + code).location()).isEqualTo(locations.getLast());
        }

        assertThat(locations)
                .containsOnly("https://example.com/a?utm_source=sms", "https://example.com/b?utm_source=sms");
        assertThat(Collections.frequency(locations, "https://example.com/b?utm_source=sms"))
                .isBetween(20, 85);
        assertThat(explain("localhost/" + code, "").field("split")).hasSize(2);
    }

    @Test
    void utmFieldsGoBeforeTheFragmentAndNeverOverTheOwnersOwn() {
        String code = brand.create(Map.of(
                        "destination",
                        "https://example.com/?id=1&utm_medium=print#!/map",
                        "redirectStatus",
                        308,
                        "utm",
                        Map.of("source", "sms", "medium", "text", "campaign", "a&b c")))
                .text("code");

        assertThat(waypost.tap(code).expect(308).location())
                .isEqualTo("https://example.com/?id=1&utm_medium=print&utm_source=sms&utm_campaign=a%26b%20c#!/map");
    }

    @Test
    void anExpiredLinkLeadsToItsFallbackWhichIsNoClick() {
        String code = create("\"fallback\": \"https://example.com/over\"");
        brand.patch("/v1/links/" + code, Map.of("expiresAt", waypost.clock().instant()))
                .expect(200);

        assertThat(waypost.tap(code).expect(303).location()).isEqualTo("https://example.com/over");
        assertThat(waypost.viewer().submit("/" + code, "").expect(410).state()).isEqualTo("expired");
        assertThat(explain("localhost/" + code, "").text("outcome")).isEqualTo("expired");
        waypost.drain();
        assertThat(brand.get("/v1/links/" + code + "/stats").number("clicks")).isZero();
    }

    @Test
    @Tag("slow")
    void aPasswordProtectsTheDestination() {
        String code = create("\"password\": \"खुल जा सिम सिम\"");
        ApiClient viewer = waypost.viewer();

        Answer page = viewer.get("/" + code).expect(200);
        assertThat(page.state()).isEqualTo("password");
        assertThat(page.body()).contains("<form method=\"post\">").doesNotContain("example.com");
        assertThat(viewer.submit("/" + code, "password=guess").expect(401).body())
                .contains("role=\"alert\"");
        assertThat(viewer.submit("/" + code + "?x=1", "password=" + Percent.encodeComponent("खुल जा सिम सिम"))
                        .expect(303)
                        .location())
                .isEqualTo("https://example.com/?x=1");
        viewer.get("/" + code).expect(200);
        brand.awaitClicks("/v1/links/" + code + "/stats", 1);

        assertThat(brand.patch("/v1/links/" + code, Map.of("title", "Kept")).text("hasPassword"))
                .isEqualTo("true");
        assertThat(brand.patch("/v1/links/" + code, "{\"password\": null}").text("hasPassword"))
                .isEqualTo("false");
    }

    @Test
    void aCapThatIsSetLateClosesTheLinkAndAHigherOneOpensIt() {
        String code = brand.shorten("https://example.com/");
        waypost.tap(code);
        brand.awaitClicks("/v1/links/" + code + "/stats", 1);

        assertThat(brand.patch("/v1/links/" + code, Map.of("maxClicks", 1)).text("state"))
                .isEqualTo("expired");
        assertThat(explain("localhost/" + code, "").text("reasons/0")).contains("cap of 1");
        assertThat(brand.patch("/v1/links/" + code, Map.of("maxClicks", 2)).text("state"))
                .isEqualTo("active");
    }

    @Test
    void aSenderHeaderMustBeThereAndRight() {
        Answer link = brand.create(Map.of("destination", "https://example.com/", "sender", "SHOPIN"));
        String code = link.text("code");

        assertThat(link.text("shortUrl")).endsWith("/SHOPIN/" + code);
        waypost.tap("/SHOPIN/" + code + ".").expect(302);
        for (String path : List.of("/" + code, "/OTHERS/" + code, "/SHOPIN/" + brand.shorten("https://example.com/"))) {
            assertThat(waypost.tap(path).expect(404).state()).isEqualTo("unknown");
        }
        assertThat(explain("localhost/OTHERS/" + code, "").text("reasons/0"))
                .contains("sender header", "/SHOPIN/" + code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?ref=blog&x=1", "?t=1&b=2&t=3&shoe%20size=9", "?r%65f=blog&&flag", ")."})
    void explainNamesTheDestinationThatATapGetsAndAddsNoClick(String ending) {
        Answer link = brand.create(Map.of("destination", "https://example.com/?ref=brand#top"));

        Answer explained = explain(" <" + link.text("shortUrl") + ending + " ", "");

        assertThat(explained.text("destination"))
                .isEqualTo(waypost.tap(link.text("shortUrl") + ending).location());
        waypost.drain();
        assertThat(brand.get("/v1/links/" + link.text("code") + "/stats").number("clicks"))
                .isEqualTo(1);
    }

    @Test
    void explainSaysNothingOfAnotherBrandsLinkExceptToTheOperator() {
        String query = "/v1/explain?url=localhost/" + waypost.newBrand().shorten("https://example.com/secret");

        assertThat(brand.get(query).expect(200).body()).contains("\"unknown\"").doesNotContain("secret");
        assertThat(waypost.operator().get(query).text("destination")).endsWith("/secret");
    }

    @Test
    void pagesSpeakHindiToThoseWhoPreferItAndAskForNothingElse() {
        Answer hindi = waypost.viewer()
                .with("accept-language", "hi-IN,en;q=0.8")
                .get("/n0tHere")
                .expect(404);
        Answer english =
                waypost.viewer().with("accept-language", "fr").get("/n0tHere").expect(404);

        assertThat(hindi.body()).contains("lang=\"hi\"", "यह लिंक नहीं मिला");
        assertThat(english.body())
                .contains("lang=\"en\"", "name=\"viewport\"")
                .doesNotContain("<script", "http")
                .hasSizeLessThan(2000);
    }

    @Test
    void aQrCodeScansToTheShortLink() throws IOException, ReaderException {
        Answer link = brand.create(Map.of("destination", "https://example.com/"));
        String path = "/v1/links/" + link.text("code") + "/qr";

        BufferedImage png = ImageIO.read(new ByteArrayInputStream(
                brand.get(path + "?format=png&size=300").expect(200).bytes()));
        assertThat(png.getWidth()).isEqualTo(300);
        assertThat(scan(png)).isEqualTo(link.text("shortUrl"));
        assertThat(scan(draw(brand.get(path).expect(200).body()))).isEqualTo(link.text("shortUrl"));
        assertThat(scan(draw(brand.get(path + "?track=true").expect(200).body())))
                .isEqualTo(link.text("shortUrl") + "?_qr");
        assertThat(brand.get(path + "?track=false").body())
                .isEqualTo(brand.get(path).body());
        brand.get(path + "?track=maybe").expect(422);
    }

    private static BufferedImage draw(String svg) {
        BufferedImage image = new BufferedImage(400, 400, BufferedImage.TYPE_INT_RGB);
        var pen = image.createGraphics();
        pen.fillRect(0, 0, 400, 400);
        Pattern.compile("M(\\d+) (\\d+)h1v1h-1z")
                .matcher(svg)
                .results()
                .forEach(square -> pen.clearRect(
                        8 * Integer.parseInt(square.group(1)), 8 * Integer.parseInt(square.group(2)), 8, 8));
        return image;
    }

    private static String scan(BufferedImage image) throws ReaderException {
        int side = image.getWidth();
        RGBLuminanceSource pixels = new RGBLuminanceSource(side, side, image.getRGB(0, 0, side, side, null, 0, side));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(pixels)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }
}
