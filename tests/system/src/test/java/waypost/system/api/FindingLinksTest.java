package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** Lists of tags and folders, searches and the order by clicks. */
class FindingLinksTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String URL = "https://example.com/";

    private final BrandClient brand = waypost.newBrand();

    @Test
    void tagsAndFoldersAreListedWhileTheyAreInUse() {
        String first = link(Map.of("tags", List.of("Été", "sms", "SMS"), "folder", "Print"));
        String second = link(Map.of("tags", List.of("eta", "sms")));
        brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", URL, "folder", "Diwali"));
        waypost.newBrand().create(Map.of("destination", URL, "tags", List.of("theirs")));

        assertThat(brand.get("/v1/tags").each("name")).containsExactly("eta", "Été", "sms");
        assertThat(brand.get("/v1/tags?prefix=ET").each("name")).containsExactly("eta", "Été");
        assertThat(paged("/v1/tags?limit=1", "name")).containsExactly("eta", "Été", "sms");
        assertThat(paged("/v1/folders?limit=1", "name")).containsExactly("Diwali", "Print");
        assertThat(paged("/v1/links?tag=Sms&limit=1", "code")).containsExactly(second, first);

        brand.patch("/v1/links/" + second, Map.of("tags", List.of("Eta"))).expect(200);
        brand.delete("/v1/links/" + first).expect(204);

        assertThat(paged("/v1/tags?limit=1", "name")).containsExactly("Eta");
        assertThat(brand.get("/v1/folders").each("name")).containsExactly("Diwali");
        assertThat(listed("tag=sms")).isEmpty();
        assertThat(listed("tag=sms&state=deleted")).containsExactly(first);
    }

    @Test
    void anEmptyFilterIsNeverTakenForAMatch() {
        link(Map.of());

        assertThat(brand.get("/v1/links?externalId=").expect(422).text("detail"))
                .contains("externalId", "empty");
        brand.get("/v1/links?code=%20").expect(422);
        assertThat(brand.get("/v1/links?tag=").warnings()).containsExactly("filter_empty");
    }

    @Test
    void aFolderHasEachOfItsCampaignsLinksOnce() {
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", URL, "folder", "Diwali"))
                .text("id");
        String personal = brand.create(Map.of("campaignId", campaign)).text("code");
        String own = link(Map.of("campaignId", campaign));
        String formerlyOwn = link(Map.of("campaignId", campaign));
        String both = link(Map.of("campaignId", campaign, "folder", "diwali"));
        link(Map.of("campaignId", campaign, "folder", "Print"));
        brand.patch("/v1/links/" + formerlyOwn, "{\"destination\": null}").expect(200);

        assertThat(paged("/v1/links?folder=Diwali&limit=1", "code"))
                .containsExactlyInAnyOrder(personal, own, formerlyOwn, both);
    }

    @Test
    void wordsIgnoreCaseAndAccentsAndACodeOrIdNamesItsLink() {
        Answer made =
                brand.create(Map.of("destination", URL + "crème", "title", "Straße Café", "externalId", "order-1"));
        String code = made.text("code");
        String other = link(Map.of("title", "cafe " + code, "externalId", "order-12"));
        Answer theirs = waypost.newBrand().create(Map.of("destination", URL));

        assertThat(listed("q=CAF%C3%89")).containsExactly(other, code);
        assertThat(listed("q=creme+strasse")).containsExactly(code);
        for (String query : List.of("q=", "code=")) {
            assertThat(listed(query + code)).containsExactly(code);
            assertThat(listed(query + Percent.encodeComponent(made.text("shortUrl"))))
                    .containsExactly(code);
            assertThat(listed(query + theirs.text("code"))).isEmpty();
        }
        assertThat(listed("q=order-1")).containsExactly(other, code);
        assertThat(listed("q=order-1&sort=created")).containsExactly(code);
        assertThat(listed("q=order")).containsExactly(other, code);
    }

    @Test
    @Tag("embedded")
    void linksAreSortedByTheirClicks() {
        List<String> codes = IntStream.range(0, 3)
                .mapToObj(_ -> link(Map.of("folder", "Print")))
                .toList();
        link(Map.of());
        Stream.of(0, 1, 1)
                .forEach(i -> waypost.tap(brand.get("/v1/links/" + codes.get(i)).text("shortUrl")));
        brand.awaitClicks("/v1/stats", 3);

        assertThat(paged("/v1/links?sort=clicks&folder=Print&limit=2", "code"))
                .containsExactly(codes.get(1), codes.get(0), codes.get(2));
        assertThat(brand.get("/v1/links?sort=clicks").each("clicks")).containsExactly("2", "1", "0", "0");
    }

    @Test
    void aShareOfALabelThatNoLinkHasWarns() {
        link(Map.of("tags", List.of("sms")));

        assertThat(brand.post("/v1/shares", Map.of("tag", "SMS")).warnings()).isEmpty();
        assertThat(brand.post("/v1/shares", Map.of("folder", "sms")).warnings()).containsExactly("no_links");
    }

    @Test
    @Tag("embedded")
    void aCursorThatNoListGaveIsRefused() {
        for (String list : List.of(
                "tags?", "links?tag=a&", "links?folder=a&", "links?q=a&", "links?sort=clicks&", "links?code=a&")) {
            for (String cursor : List.of("x", "l.x", "w.x", "%25")) {
                assertThat(brand.get("/v1/" + list + "cursor=" + cursor)
                                .expect(422)
                                .text("field"))
                        .isEqualTo("cursor");
            }
        }
        assertThat(listed("tag=" + "x".repeat(3000))).isEmpty();
    }

    @Test
    @Tag("embedded")
    void aLinkWithAllTheHostsAndTagsThatItMayHaveCanChangeThemAll() {
        Function<String, Map<String, Object>> most = name -> Map.of(
                "folder", name,
                "externalId", name,
                "tags", IntStream.range(0, 20).mapToObj(i -> name + i).toList(),
                "rules",
                        IntStream.range(0, 50)
                                .mapToObj(i -> Map.of(
                                        "countries", List.of("IN"), "destination", "https://" + name + i + ".example/"))
                                .toList(),
                "split",
                        IntStream.range(0, 10)
                                .mapToObj(i -> Map.of(
                                        "name",
                                        "v" + i,
                                        "weight",
                                        1,
                                        "destination",
                                        "https://v" + name + i + ".example/"))
                                .toList());
        String code = link(most.apply("a"));

        brand.patch("/v1/links/" + code, most.apply("b")).expect(200);

        assertThat(listed("tag=b19")).containsExactly(code);
        assertThat(brand.get("/v1/tags?prefix=a").each("name")).isEmpty();
    }

    private String link(Map<String, ?> fields) {
        Map<String, Object> request = new HashMap<>(fields);
        request.put("destination", URL);
        return brand.create(request).text("code");
    }

    private List<String> listed(String query) {
        return brand.get("/v1/links?" + query).expect(200).each("code");
    }

    private List<String> paged(String path, String field) {
        return Stream.iterate(
                        brand.get(path).expect(200),
                        Objects::nonNull,
                        page -> page.json().hasNonNull("nextCursor")
                                ? brand.get(path + "&cursor=" + page.text("nextCursor"))
                                        .expect(200)
                                : null)
                .flatMap(page -> page.each(field).stream())
                .toList();
    }
}
