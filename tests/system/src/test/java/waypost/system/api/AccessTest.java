package waypost.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import waypost.core.storage.Tokens;
import waypost.kit.Loopback;
import waypost.kit.MemoryBackend;
import waypost.manage.ManageHandler;
import waypost.management.access.Access;
import waypost.management.api.Operation;
import waypost.system.support.ApiClient;
import waypost.system.support.BrandClient;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/**
 * Tries every route with no key, a lesser role and another brand's key. The routes come from the router; what each
 * should allow is stated here, independently of what it declares.
 */
class AccessTest {
    private static final Set<String> PUBLIC =
            Set.of("/v1/health", "/v1/openapi.json", "/v1/reports", "/v1/reports/new");
    private static final Waypost waypost = Waypost.shared();
    private static final BrandClient owner = waypost.newBrand();
    private static final BrandClient stranger = waypost.newBrand();
    private static final ApiClient viewer = key("viewer");
    private static final ApiClient editor = key("editor");

    /** Maps each path prefix that has a parameter to the same prefix with the id of one of the owner's resources. */
    private static final Map<String, String> things = new TreeMap<>(Comparator.reverseOrder());

    private static HttpServer receiver;

    @BeforeAll
    static void giveTheOwnerOneOfEverything() throws IOException {
        receiver = Loopback.httpServer();
        receiver.start();
        String domain = "go-" + Tokens.random(8).toLowerCase(Locale.ROOT) + ".example";
        owner.post("/v1/domains", Map.of("domain", domain)).expect(201);
        waypost.operator().post("/v1/admin/domains/" + domain + "/verify").expect(200);
        things.put("/v1/domains/{domain}", "/v1/domains/" + domain);
        things.put("/v1/links/{code}", "/v1/links/" + owner.shorten("https://example.com/"));
        String campaign = make("/v1/campaigns", Map.of("name", "Sale", "destination", Uploads.TEMPLATE));
        things.put(
                "/v1/jobs/{id}",
                "/v1/jobs/" + owner.post(campaign + "/jobs").expect(201).text("id"));
        make("/v1/keys", Map.of("role", "viewer"));
        make("/v1/imports", Map.of("domain", domain));
        make("/v1/exports", Map.of("type", "links"));
        String webhook =
                make("/v1/webhooks", Map.of("url", Loopback.url(receiver) + "/", "events", List.of("job.finished")));
        things.put(
                "/v1/webhooks/{id}/deliveries/{deliveryId}",
                webhook + "/deliveries/" + owner.post(webhook + "/ping").text("id"));
        waypost.tap(owner.shorten("https://example.com/tapped"));
        waypost.drain();
    }

    @AfterAll
    static void stopTheReceiver() {
        owner.delete(things.get("/v1/webhooks/{id}")).expect(204);
        receiver.stop(0);
    }

    @Test
    void aSuspendedBrandMayOnlyReadStopRemoveAndAppeal() {
        assertThat(new ManageHandler(new MemoryBackend()).operations())
                .filteredOn(operation -> !operation.method().equals("GET")
                        && operation.access() != Access.OPERATOR
                        && operation.isAllowedWhileSuspended())
                .extracting(Operation::id)
                .containsExactlyInAnyOrder(
                        "deactivateLink",
                        "deleteLink",
                        "appealLink",
                        "deactivateCampaign",
                        "cancelJob",
                        "deleteJobFiles",
                        "revokeKey",
                        "releaseDomain",
                        "deleteWebhook");
    }

    static Stream<Arguments> routes() {
        return new ManageHandler(new MemoryBackend())
                .operations().stream()
                        .filter(operation -> !PUBLIC.contains(operation.path()))
                        .map(operation -> Arguments.of(operation.method(), operation.path()));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("routes")
    void aRouteOpensOnlyToThoseItIsFor(String method, String route) {
        boolean operatorsOnly = route.startsWith("/v1/admin/");
        String path = operatorsOnly ? route.replaceAll("\\{\\w+}", "x") : ownersPath(route);

        waypost.anonymous().send(method, path, null).expect(401);
        waypost.withKey("wp_" + "0".repeat(48)).send(method, path, null).expect(401);
        if (operatorsOnly) {
            owner.send(method, path, null).expect(403);
            return;
        }
        if (!Set.of("/v1/me", "/v1/explain").contains(route)) {
            waypost.operator().send(method, path, null).expect(403);
        }
        boolean secretive = route.matches("/v1/(keys|webhooks).*");
        if (!method.equals("GET") || secretive) {
            viewer.send(method, path, null).expect(403);
        }
        if (secretive || (!method.equals("GET") && route.matches("/v1/(domains|brand).*"))) {
            editor.send(method, path, null).expect(403);
        }
        if (route.contains("{")) {
            stranger.send(method, path, null).expect(404);
        } else if (method.equals("GET")) {
            assertThat(stranger.get(path).body())
                    .doesNotContain(
                            owner.id(),
                            "example.com",
                            "shop.example",
                            "127.0.0.1:" + receiver.getAddress().getPort());
        }
    }

    /** Without this, the 404s above could mean that the things do not exist at all. */
    @Test
    void theOwnerFindsEachOfItsThings() {
        things.forEach((route, path) -> {
            if (!route.startsWith("/v1/keys")) {
                owner.get(path).expect(200);
            }
        });
        assertThat(owner.get("/v1/keys").each("id")).anyMatch(things.get("/v1/keys/{id}")::endsWith);
    }

    private static String ownersPath(String route) {
        String path = route;
        for (Map.Entry<String, String> thing : things.entrySet()) {
            path = path.replace(thing.getKey(), thing.getValue());
        }
        assertThat(path).as("give the owner a thing for this route").doesNotContain("{");
        return path;
    }

    private static String make(String collection, Object request) {
        things.put(
                collection + "/{id}",
                collection + "/" + owner.post(collection, request).expect(201).text("id"));
        return things.get(collection + "/{id}");
    }

    private static ApiClient key(String role) {
        return waypost.withKey(
                owner.post("/v1/keys", Map.of("role", role)).expect(201).text("apiKey"));
    }
}
