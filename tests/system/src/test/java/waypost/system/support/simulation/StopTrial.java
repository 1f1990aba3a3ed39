package waypost.system.support.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import waypost.core.http.Reply;
import waypost.core.http.Request;
import waypost.core.json.Json;
import waypost.core.storage.TableName;
import waypost.create.CreateHandler;
import waypost.kit.MemoryBackend;
import waypost.kit.MemoryTables;
import waypost.lambda.HttpFunction;
import waypost.local.edge.Edge;
import waypost.local.edge.Endpoint;
import waypost.local.edge.WireRequest;
import waypost.local.runner.Deployed;
import waypost.local.runner.Gateway;
import waypost.local.runner.Lambda;
import waypost.manage.ManageHandler;
import waypost.redirect.RedirectHandler;

/**
 * One seeded trial of the 30-second promise, on a simulated clock. Viewers keep several real edges and real redirect
 * environments warm, over a replica that lags, while the real management API changes the link.
 */
public final class StopTrial {
    public enum Change {
        STOP,
        EDIT,
        EXPIRY,
        CAMPAIGN_STOP,
        BRAND_BLOCK
    }

    private static final String OLD = "https://example.com/old";
    private static final String NEW = "https://example.com/new";
    private static final int MAX_LAG_MILLIS = 5_000;

    /** Well past the promise, so that a late answer would be seen. */
    private static final Duration WATCHED = Duration.ofSeconds(35);

    private final MemoryBackend backend = new MemoryBackend();
    private final MemoryTables replica = new MemoryTables(backend.clock);
    private final ManageHandler manage = new ManageHandler(backend);
    private final Random random;
    private final List<Edge> edges;
    private final JsonNode brand;
    private final String campaignId;
    private final String code;

    public StopTrial(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        brand = call(
                manage,
                MemoryBackend.OPERATOR_KEY,
                "POST",
                "/v1/admin/brands",
                Map.of("name", "Shop", "destinationHosts", List.of("*")));
        campaignId = call(manage, key(), "POST", "/v1/campaigns", Map.of("name", "Sale", "destination", OLD))
                .path("id")
                .asText();
        code = call(
                        new CreateHandler(backend),
                        key(),
                        "POST",
                        "/v1/links",
                        Map.of("destination", OLD, "campaignId", campaignId))
                .path("code")
                .asText();
        replicate();
        List<Gateway> environments =
                Stream.generate(this::environment).limit(1 + random.nextInt(3)).toList();
        Endpoint origin =
                request -> environments.get(random.nextInt(environments.size())).answer(request);
        edges = Stream.generate(() -> new Edge(origin, MemoryBackend.ORIGIN_SECRET, backend.clock, _ -> {}))
                .limit(2 + random.nextInt(5))
                .toList();
    }

    /** How long after the change was due the last viewer was sent to the old destination. */
    public Duration run(Change change) {
        // Edges join one by one, so their entries expire out of step with each other and with the functions' reads.
        for (int joined = 1; joined <= edges.size(); joined++) {
            backend.clock.advance(Duration.ofMillis(random.nextInt(5_000)));
            assertThat(tap(edges.get(joined - 1)).headers()).containsEntry("location", OLD);
        }
        Instant due = make(change);
        Instant replicated = backend.clock.instant().plusMillis(random.nextInt(MAX_LAG_MILLIS + 1));
        Instant lastOld = due;
        while (backend.clock.instant().isBefore(due.plus(WATCHED))) {
            backend.clock.advance(Duration.ofMillis(1 + random.nextInt(500)));
            if (!backend.clock.instant().isBefore(replicated)) {
                replicate();
                replicated = Instant.MAX;
            }
            for (Edge edge : edges) {
                if (OLD.equals(tap(edge).headers().get("location"))
                        && backend.clock.instant().isAfter(lastOld)) {
                    lastOld = backend.clock.instant();
                }
            }
        }
        edges.forEach(edge -> assertThat(tap(edge).status()).isEqualTo(statusAfter(change)));
        return Duration.between(due, lastOld);
    }

    /** Gives the moment from which the change is meant to hold. */
    private Instant make(Change change) {
        Instant now = backend.clock.instant();
        // An expiry that is set shortly before it falls is the hard case: the caches have not heard of it.
        Instant expiry = now.plusSeconds(1 + random.nextInt(4));
        String link = "/v1/links/" + code;
        switch (change) {
            case STOP -> call(manage, key(), "POST", link + "/deactivate", Map.of());
            case EDIT -> call(manage, key(), "PATCH", link, Map.of("destination", NEW));
            case EXPIRY -> call(manage, key(), "PATCH", link, Map.of("expiresAt", expiry));
            case CAMPAIGN_STOP -> call(manage, key(), "POST", "/v1/campaigns/" + campaignId + "/deactivate", Map.of());
            case BRAND_BLOCK ->
                call(
                        manage,
                        MemoryBackend.OPERATOR_KEY,
                        "POST",
                        "/v1/admin/blocks",
                        Map.of("scope", "brand", "target", brand.path("id").asText(), "reason", "Phishing"));
        }
        return change == Change.EXPIRY ? expiry : now;
    }

    private static int statusAfter(Change change) {
        return switch (change) {
            case EDIT -> 302;
            case BRAND_BLOCK -> 403;
            case STOP, EXPIRY, CAMPAIGN_STOP -> 410;
        };
    }

    private Gateway environment() {
        RedirectHandler handler = new RedirectHandler(replica, backend.settings(), backend.clock, backend.metrics);
        return new Gateway(new Deployed<>(Lambda.REDIRECT, () -> handler), Runnable::run, backend.clock);
    }

    private void replicate() {
        backend.tables.items(TableName.LINKS).forEach(replica::put);
    }

    private Reply tap(Edge edge) {
        return edge.answer(WireRequest.of("GET", "/" + code, Map.of("host", "wp.example"), "192.0.2.1"))
                .join();
    }

    private String key() {
        return brand.path("apiKey").asText();
    }

    private static JsonNode call(HttpFunction function, String key, String method, String path, Object body) {
        Map<String, String> headers = Map.of("authorization", "Bearer " + key, "content-type", "application/json");
        Reply reply = function.answer(
                new Request(method, path, "", headers, Json.write(body).getBytes(UTF_8), "192.0.2.1"));
        String text = new String(reply.body(), UTF_8);
        assertThat(reply.status()).as(text).isLessThan(300);
        return Json.read(text, JsonNode.class);
    }
}
