package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.http.Percent;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** The names by which a brand finds its links again. */
class FoldersAndExternalIdsTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String URL = "https://example.com/";

    private final BrandClient brand = waypost.newBrand();

    @Test
    void aLinkWithoutAFolderIsInItsCampaigns() {
        String campaign = brand.post("/v1/campaigns", Map.of("name", "Sale", "destination", URL, "folder", "Diwali"))
                .text("id");
        String following = brand.create(Map.of("campaignId", campaign)).text("code");
        String own = brand.create(Map.of("campaignId", campaign, "folder", " Print "))
                .text("code");
        brand.shorten(URL);

        assertThat(listed("folder=diwali")).containsExactly(following);
        assertThat(brand.get("/v1/links?folder=Print").each("folder")).containsExactly("Print");

        brand.patch("/v1/links/" + following, Map.of("title", "Edited")).expect(200);
        brand.patch("/v1/links/" + own, "{\"folder\": null}").expect(200);
        brand.patch("/v1/campaigns/" + campaign, Map.of("folder", "Holi")).expect(200);
        assertThat(listed("folder=Holi")).containsExactlyInAnyOrder(following, own);
    }

    @Test
    void badNamesAreRefused() {
        Map.of("folder", 65, "externalId", 256).forEach((field, tooLong) -> {
            for (String text : List.of("x".repeat(tooLong), "a\nb")) {
                assertThat(brand.post("/v1/links", Map.of("destination", URL, field, text))
                                .expect(422)
                                .text("field"))
                        .isEqualTo(field);
            }
        });
        brand.get("/v1/links?externalId=" + "x".repeat(3000)).expect(422);
    }

    @Test
    void anExternalIdNamesOneLinkOfOneBrand() {
        String id = "order #7/é";
        String code = brand.create(withId(id)).text("code");
        waypost.newBrand().create(withId(id));

        for (String path : List.of("/v1/links", "/v1/links?dryRun=true")) {
            Answer clash = brand.post(path, withId(id)).expect(409);
            assertThat(clash.text("code")).isEqualTo("external_id_taken");
            assertThat(clash.text("detail")).contains(code);
        }
        assertThat(listed("externalId=" + Percent.encodeComponent(id))).containsExactly(code);
        assertThat(listed("tag=other&externalId=" + Percent.encodeComponent(id)))
                .isEmpty();
        assertThat(listed("")).containsExactly(code);
    }

    @Test
    void changingClearingAndDeletingFreeAnExternalId() {
        String first = brand.create(withId("a")).text("code");
        String second = brand.create(withId("b")).text("code");

        brand.patch("/v1/links/" + second + "?dryRun=true", Map.of("externalId", "a"))
                .expect(409);
        brand.patch("/v1/links/" + second, Map.of("externalId", "a")).expect(409);
        assertThat(listed("externalId=b")).containsExactly(second);

        brand.patch("/v1/links/" + first, Map.of("externalId", "c")).expect(200);
        brand.patch("/v1/links/" + second, Map.of("externalId", "a")).expect(200);
        brand.patch("/v1/links/" + second, Map.of("title", "Kept")).expect(200);
        assertThat(listed("externalId=a")).containsExactly(second);
        assertThat(listed("externalId=b")).isEmpty();

        brand.patch("/v1/links/" + second, "{\"externalId\": null}").expect(200);
        brand.create(withId("a"));

        brand.delete("/v1/links/" + first).expect(204);
        String successor = brand.create(withId("c")).text("code");
        brand.delete("/v1/links/" + first).expect(204);
        assertThat(listed("externalId=c")).containsExactly(successor);
        assertThat(listed("externalId=c&state=deleted")).containsExactly(first);
    }

    @Test
    void aRepeatedRequestGetsItsLinkAndInABatchTheFirstWins() {
        String code = brand.with("idempotency-key", "once")
                .post("/v1/links", withId("a"))
                .text("code");
        assertThat(brand.with("idempotency-key", "once")
                        .post("/v1/links", withId("a"))
                        .expect(201)
                        .text("code"))
                .isEqualTo(code);

        Answer batch = brand.post(
                "/v1/links/batch",
                Map.of(
                        "links",
                        IntStream.range(0, 6)
                                .mapToObj(i -> withId("id" + i % 3))
                                .toList()));

        assertThat(batch.each("code").subList(3, 6)).containsOnly("external_id_taken");
        assertThat(listed("externalId=id1")).containsExactly(batch.text("items/1/code"));
    }

    @Test
    void ofEditsAndCreationsThatRaceForAnExternalIdOneWins() throws Exception {
        List<Callable<Answer>> requests = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            String path = "/v1/links/" + brand.shorten(URL);
            requests.add(() -> brand.patch(path, Map.of("externalId", "a")));
            requests.add(() -> brand.post("/v1/links", withId("a")));
        }

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(threads.invokeAll(requests))
                    .map(Future::resultNow)
                    .filteredOn(answer -> answer.status() != 409)
                    .map(answer -> answer.text("code"))
                    .hasSize(1)
                    .isEqualTo(listed("externalId=a"));
        }
        assertThat(brand.get("/v1/links").each("externalId")).containsOnlyOnce("a");
    }

    private static Map<String, String> withId(String externalId) {
        return Map.of("destination", URL, "externalId", externalId);
    }

    private List<String> listed(String query) {
        return brand.get("/v1/links?" + query).expect(200).each("code");
    }
}
