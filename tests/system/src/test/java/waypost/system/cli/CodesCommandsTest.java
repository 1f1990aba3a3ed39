package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Tokens;
import waypost.system.support.BrandClient;
import waypost.system.support.Pictures;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** Wide codes and QR codes on the command line. */
class CodesCommandsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Shell shell = Shell.of(waypost, brand.key());

    @Test
    void aWideCodeIsNamedAloneOrByItsShortLink() {
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        List<String> codes =
                List.of("review", "2026/review", "a/b/stats", "menu.pdf", "दिवाली", "SummerSale", "summersale");
        new Uploads(brand, waypost.anonymous())
                .run(
                        "/v1/imports",
                        Map.of("domain", domain),
                        "destination,code\nhttps://shop.example/," + String.join("\nhttps://shop.example/,", codes));

        for (String code : codes) {
            Shell.Run shown = shell.ok("links show --json --domain", domain, code);
            assertThat(shown.text("code")).isEqualTo(code);
            assertThat(shown.text("state")).isEqualTo("active");
            shell.ok("stats", domain + "/" + code);
            assertThat(shell.ok("links deactivate --json", shown.text("shortUrl"))
                            .text("code"))
                    .isEqualTo(code);
        }
    }

    @Test
    void aTagsCodesAreSavedWithTheLogoInAsManyZipsAsTheyNeed(@TempDir Path folder) throws IOException {
        for (String alias : List.of("first", "second", "third")) {
            shell.ok("links create https://shop.example/ --tag print --title", alias);
        }
        Path logo = Files.write(folder.resolve("logo.png"), Pictures.logo(200, 100, "png"));
        assertThat(shell.ok("brand logo", logo).out()).contains("200 by 100");

        Shell.Run saved = shell.ok(
                "links qr-zip --tag print --format png --logo --color 1a237e --per-zip 2 --out",
                folder.resolve("a.zip"));

        assertThat(saved.out()).contains("3 QR codes");
        for (Map.Entry<String, Integer> part : Map.of("a.zip", 2, "a-2.zip", 1).entrySet()) {
            try (ZipFile zip = new ZipFile(folder.resolve(part.getKey()).toFile())) {
                assertThat(zip.stream().map(ZipEntry::getName))
                        .filteredOn(name -> name.endsWith(".png"))
                        .hasSize(part.getValue());
            }
        }
        shell.ok("brand logo --remove");
        assertThat(shell.run("links qr --logo --out -", brand.shorten("https://shop.example/"))
                        .expect(2)
                        .err())
                .contains("no logo");
    }
}
