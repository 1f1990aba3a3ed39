package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static waypost.system.support.Uploads.column;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import waypost.core.storage.Tokens;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** Importing another shortener's links, and taking them out again. */
class ImportExportTest {
    private static final String BITLY = """
            Link,Custom Link,Date created,Title,Destination URL,Engagements,Status
            bit.ly/3xYz,bit.ly/Summer-Sale,2024-03-15 13:30:00,Summer sale,https://shop.example/summer,42,Active
            bit.ly/taken,,2024-03-16 13:30:00,Other,https://shop.example/other,1,Active
            """;

    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Uploads uploads = new Uploads(brand, waypost.anonymous());
    private final String domain = verifiedDomain();

    @Test
    void importedLinksResolveAndAreListedAndNothingIsOverwritten() {
        String taken = brand.create(
                        Map.of("domain", domain, "alias", "taken", "destination", "https://shop.example/mine"))
                .text("shortUrl");

        Answer job = uploads.run("/v1/imports", Map.of("domain", domain), BITLY);

        assertThat(job.number("errors/0/row")).isEqualTo(3);
        assertThat(waypost.tap(taken).location()).isEqualTo("https://shop.example/mine");
        for (String code : List.of("3xYz", "summer-sale")) {
            assertThat(waypost.tap("http://" + domain + "/" + code).location())
                    .isEqualTo("https://shop.example/summer");
        }
        Answer link = brand.get("/v1/links/Summer-Sale?domain=" + domain).expect(200);
        assertThat(link.number("earlierClicks")).isEqualTo(42);
        assertThat(link.text("createdAt")).isEqualTo("2024-03-15T13:30:00Z");
        assertThat(brand.get("/v1/links?q=summer").each("code")).containsExactlyInAnyOrder("3xYz", "Summer-Sale");
        assertThat(brand.get("/v1/imports").each("id")).containsExactly(job.text("id"));
    }

    @Test
    void anExportOfEveryLinkImportsOntoAnotherDomain() {
        brand.shorten("https://shop.example/single");
        uploads.run("/v1/imports", Map.of("domain", domain), BITLY);
        uploads.run(uploads.campaign() + "/jobs", "{}", Uploads.customers(2));
        String exported = uploads.export("{}");
        String newDomain = verifiedDomain();

        String result = uploads.result(uploads.run("/v1/imports", Map.of("domain", newDomain), exported));

        assertThat(column(result, "error")).hasSize(6).containsOnly("");
        assertThat(column(exported, "code").stream()
                        .map(code ->
                                waypost.tap("http://" + newDomain + "/" + code).location()))
                .containsExactlyElementsOf(column(exported, "destination"));
    }

    private String verifiedDomain() {
        String name = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        brand.post("/v1/domains", Map.of("domain", name)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + name + "/verify").expect(200);
        return name;
    }
}
