package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;

/** An order service that asks for its order's link again, or changes it, by its own id. */
class UpsertTest {
    private static final Waypost waypost = Waypost.shared();
    private static final String URL = "https://example.com/";

    private final BrandClient brand = waypost.newBrand();

    @Test
    void returnGivesTheFirstLinkAndSaysWhatItIgnored() {
        String code = post(order("return")).expect(201).text("code");

        Answer same = post(order("return")).expect(200);
        Answer other = post(order("return", "destination", URL + "new")).expect(200);

        assertThat(List.of(same.text("code"), other.text("code"))).containsOnly(code);
        assertThat(same.warnings()).isEmpty();
        assertThat(other.text("destination")).isEqualTo(URL);
        assertThat(other.text("warnings/0/detail")).contains("keeps its own destination");
        post(order("fail")).expect(409);
    }

    @Test
    void updateChangesTheGivenFieldsAndKeepsTheRest() {
        String code = post(order("update", "title", "Kettle", "tags", List.of("new")))
                .expect(201)
                .text("code");
        Map<String, Object> shipped =
                order("update", "destination", URL + "track", "tags", List.of("shipped"), "maxClicks", 5);

        assertThat(brand.post("/v1/links?dryRun=true", shipped).expect(200).text("destination"))
                .isEqualTo(URL + "track");
        assertThat(brand.get("/v1/links?tag=shipped").each("code")).isEmpty();
        Answer updated = post(shipped).expect(200);

        assertThat(updated.text("title")).isEqualTo("Kettle");
        assertThat(post(shipped).number("version")).isEqualTo(2);
        assertThat(waypost.tap(updated.text("shortUrl")).location()).isEqualTo(URL + "track");
        assertThat(brand.get("/v1/links?tag=shipped").each("code")).containsExactly(code);
        assertThat(brand.get("/v1/tags").each("name")).containsExactly("shipped");
        assertThat(brand.get("/v1/links/" + code + "/history").each("action")).contains("link.edited");
        assertThat(post(order("update", "alias", "another-code")).expect(200).warnings())
                .contains("fields_ignored");
    }

    @Test
    void aLateRepeatUndoesNoLaterEdit() {
        ApiClient making = brand.with("idempotency-key", "make");
        ApiClient changing = brand.with("idempotency-key", "change");
        String code = making.post("/v1/links", order("update")).expect(201).text("code");
        changing.post("/v1/links", order("update", "title", "Second")).expect(200);
        brand.patch("/v1/links/" + code, Map.of("title", "Third")).expect(200);

        making.post("/v1/links", order("update")).expect(201);
        assertThat(changing.post("/v1/links", order("update", "title", "Second"))
                        .expect(200)
                        .text("title"))
                .isEqualTo("Third");
    }

    @Test
    void racingRequestsGiveOneLink() throws Exception {
        Map<String, Object> request =
                order("return", "alias", "order-" + brand.id().replace('_', '-'));
        List<Callable<Answer>> requests = IntStream.range(0, 8)
                .<Callable<Answer>>mapToObj(i -> () -> post(i % 2 == 0 ? request : order("update")))
                .toList();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Answer> answers =
                    threads.invokeAll(requests).stream().map(Future::resultNow).toList();
            assertThat(answers).map(Answer::status).containsOnly(200, 201).containsOnlyOnce(201);
            assertThat(answers.stream().map(answer -> answer.text("code")).distinct())
                    .containsExactlyElementsOf(brand.get("/v1/links").each("code"));
        }
    }

    @Test
    void aBatchAppliesItsRequestsForOneIdInOrder() {
        Answer batch = brand.post(
                "/v1/links/batch",
                Map.of(
                        "links",
                        List.of(order("update"), order("update", "title", "B"), order("return"), order("fail"))));

        String code = batch.text("items/0/code");
        assertThat(batch.each("code")).containsExactly(code, code, code, "external_id_taken");
        assertThat(batch.field("items/0/warnings")).isEmpty();
        assertThat(batch.text("items/1/warnings/0/code")).isEqualTo("already_exists");
        assertThat(batch.text("items/2/title")).isEqualTo("B");
    }

    @Test
    void ifExistsNeedsAnExternalIdAndIsNoSetting() {
        String path = "/v1/links/" + brand.shorten(URL);

        assertThat(List.of(
                        post(Map.of("destination", URL, "ifExists", "return")),
                        post(order("replace")),
                        brand.patch(path, Map.of("ifExists", "update"))))
                .map(answer -> answer.expect(422).text("field"))
                .containsOnly("ifExists");
    }

    private Answer post(Map<String, Object> request) {
        return brand.post("/v1/links", request);
    }

    private static Map<String, Object> order(String ifExists, Object... more) {
        Map<String, Object> request =
                new HashMap<>(Map.of("destination", URL, "externalId", "order-7", "ifExists", ifExists));
        for (int i = 0; i < more.length; i += 2) {
            request.put((String) more[i], more[i + 1]);
        }
        return request;
    }
}
