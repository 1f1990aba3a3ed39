package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Pictures.logo;
import static waypost.system.support.Pictures.scan;
import static waypost.system.support.Pictures.upload;
import static waypost.system.support.Uploads.column;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Pictures;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** QR codes in a brand's colours and with its logo, singly and zipped. */
class QrCodesTest {
    private static final String LOGO = "/v1/brand/logo";
    private static final String URL = "https://shop.example/";

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();

    @Test
    void aCodeHasTheBrandsColoursAndLogo() throws IOException {
        String qr = "/v1/links/" + brand.shorten(URL) + "/qr?color=%231A237E&background=ffc&logo=true";
        assertThat(brand.get(qr).expect(422).text("code")).isEqualTo("no_logo");

        assertThat(brand.post(LOGO, upload(logo(2400, 1200, "png"))).expect(200).number("height"))
                .isEqualTo(256);

        BufferedImage png = ImageIO.read(
                new ByteArrayInputStream(brand.get(qr + "&format=png").bytes()));
        int corner = IntStream.range(0, 512)
                .map(i -> png.getRGB(i, i))
                .filter(argb -> argb != png.getRGB(0, 0))
                .findFirst()
                .orElseThrow();
        assertThat(List.of(png.getRGB(0, 0), corner, png.getRGB(256, 256)))
                .map(argb -> argb & 0xffffff)
                .containsExactly(0xffffcc, 0x1a237e, Pictures.LOGO_COLOR);
        assertThat(brand.get(qr).body())
                .contains("#1a237e", "#ffffcc", "base64," + brand.get(LOGO).text("image"));
        assertThat(waypost.newBrand().get(LOGO).field("image").isNull()).isTrue();

        brand.delete(LOGO).expect(204);
        brand.delete(LOGO).expect(204);
        brand.get(qr).expect(422);
        assertThat(brand.get("/v1/audit").each("action"))
                .containsExactly("brand.edited", "brand.edited", "brand.created");
    }

    @Test
    @Tag("embedded")
    void whatWouldNotScanIsRefused() {
        String qr = "/v1/links/" + brand.shorten(URL) + "/qr?";
        Map.of(
                        "color=fff&background=000", "swap",
                        "color=ffd700", "contrast",
                        "color=000&background=1a237e", "contrast",
                        "color=123&background=123", "contrast")
                .forEach((query, cause) -> {
                    Answer refusal = brand.get(qr + query).expect(422);
                    assertThat(refusal.text("code")).isEqualTo("would_not_scan");
                    assertThat(refusal.text("detail")).contains(cause);
                });
        assertThat(brand.get(qr + "color=red%22/%3E").expect(422).text("field")).isEqualTo("color");
        assertThat(brand.get(qr + "logo=https://shop.example/a.png").expect(422).text("field"))
                .isEqualTo("logo");

        byte[] anotherCode = brand.get(qr + "format=png").bytes();
        assertThat(brand.post(LOGO, upload(anotherCode)).expect(422).text("code"))
                .isEqualTo("would_not_scan");
    }

    @Test
    @Tag("embedded")
    void aLogoOutsideTheLimitsIsRefusedWithItsCause() {
        Map.of(
                        Map.of("image", "https://shop.example/logo.png"), "base64",
                        upload("<svg/>".getBytes(UTF_8)), "PNG or JPEG",
                        upload(logo(64, 64, "gif")), "PNG or JPEG",
                        upload(Arrays.copyOf(logo(64, 64, "png"), 80)), "damaged",
                        upload(logo(4097, 16, "png")), "4,096",
                        upload(logo(15, 64, "png")), "16 to",
                        upload(new byte[1024 * 1024 + 1]), "1 MB")
                .forEach((body, cause) -> assertThat(
                                brand.post(LOGO, body).expect(422).text("detail"))
                        .contains(cause));
    }

    @Test
    void aFoldersCodesComeAsZipsWithSafeNames() throws IOException {
        String domain = verifiedDomain("");
        new Uploads(brand, waypost.anonymous()).run("/v1/imports", Map.of("domain", domain), """
                code,destination,folder,state
                2026/review,https://shop.example/a,Print,
                Sale,https://shop.example/b,Print,
                sale,https://shop.example/c,Print,deactivated
                nul,https://shop.example/d,Print,
                other,https://shop.example/e,Web,
                """);

        Answer zip = brand.get("/v1/qr?folder=print&track=true").expect(200);

        Map<String, byte[]> files = unzip(zip);
        assertThat(files.keySet())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .containsExactlyInAnyOrder("2026_review.svg", "sale.svg", "sale-2.svg", "nul_.svg", "index.csv");
        assertThat(files.get("nul_.svg"))
                .isEqualTo(brand.get("/v1/links/nul/qr?track=true&domain=" + domain)
                        .bytes());
        assertThat(column(new String(files.get("index.csv"), UTF_8), "state"))
                .containsExactlyInAnyOrder("active", "active", "active", "deactivated");
        assertThat(zip.warnings()).containsExactly("links_not_active");

        Answer first = brand.get("/v1/qr?folder=print&limit=3");
        assertThat(first.warnings()).contains("more_links");
        assertThat(brand.get("/v1/qr?folder=print&cursor=" + first.text("nextCursor"))
                        .number("count"))
                .isEqualTo(1);
        assertThat(waypost.newBrand().get("/v1/qr?folder=print").warnings()).containsExactly("no_links");
        brand.get("/v1/qr").expect(422);
    }

    @Test
    @Tag("embedded")
    void aZipSaysWhichCodesWouldNotScanAtItsSize() throws IOException {
        String domain = verifiedDomain("x".repeat(40) + ".");
        brand.create(Map.of("destination", URL, "tags", List.of("a"), "domain", domain, "alias", "y".repeat(64)));
        brand.create(Map.of("destination", URL, "tags", List.of("a")));

        Answer zip = brand.get("/v1/qr?tag=a&format=png&size=128");

        assertThat(zip.number("count")).isEqualTo(1);
        assertThat(zip.warnings()).containsExactly("codes_left_out");
        assertThat(new String(unzip(zip).get("index.csv"), UTF_8)).contains("needs at least");
    }

    @Test
    @Tag("heavy")
    @Tag("embedded")
    void anotherDecoderReadsEveryCodeThatIsNotRefused() {
        String domain = verifiedDomain("");
        List<Answer> links = new ArrayList<>(List.of(brand.create(Map.of("destination", URL))));
        for (int length : List.of(1, 20, 40, 64)) {
            links.add(brand.create(Map.of("destination", URL, "domain", domain, "alias", "k".repeat(length))));
        }
        Random random = new Random(7);
        int readWithLogo = 0;
        for (byte[] logo :
                List.of(logo(300, 300, "jpeg"), logo(900, 120, "png"), logo(40, 200, "png"), Pictures.noise(512))) {
            brand.post(LOGO, upload(logo)).expect(200);
            for (int round = 0; round < 20 * Integer.getInteger("waypost.fuzz", 1); round++) {
                Answer link = links.get(round % links.size());
                boolean track = random.nextBoolean();
                String query = "domain=%s&format=png&size=%d&color=%06x&background=%06x&logo=%b&track=%b"
                        .formatted(
                                link.text("domain"),
                                128 + random.nextInt(400),
                                random.nextInt(1 << 24) & 0xbf7fff,
                                random.nextInt(1 << 24) | 0x80c080,
                                round % 4 > 0,
                                track);
                Answer png = brand.get("/v1/links/" + link.text("code") + "/qr?" + query);
                if (png.status() == 200) {
                    assertThat(scan(png.bytes())).as(query).isEqualTo(link.text("shortUrl") + (track ? "?_qr" : ""));
                    readWithLogo += round % 4 > 0 ? 1 : 0;
                } else {
                    assertThat(png.text("code")).isEqualTo("would_not_scan");
                }
            }
        }
        assertThat(readWithLogo).isGreaterThan(30);
    }

    private Map<String, byte[]> unzip(Answer zip) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        byte[] bytes = waypost.anonymous().get(zip.text("url")).expect(200).bytes();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                files.put(entry.getName(), in.readAllBytes());
            }
        }
        return files;
    }

    private String verifiedDomain(String prefix) {
        String name = prefix + "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", name)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + name + "/verify").expect(200);
        return name;
    }
}
