package waypost.system.support.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.mozilla.javascript.Context;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.http.Reply;
import waypost.core.json.Json;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.kit.Interceptor;
import waypost.kit.MemoryBackend;
import waypost.kit.MemoryTables;
import waypost.local.edge.Edge;
import waypost.local.edge.Endpoint;
import waypost.local.edge.WireRequest;
import waypost.local.runner.Deployed;
import waypost.local.runner.Gateway;
import waypost.local.runner.Lambda;
import waypost.redirect.RedirectHandler;
import waypost.rig.template.Deployment;
import waypost.rig.template.Resource;
import waypost.system.simulation.FailoverTest;
import waypost.system.support.Regions;

/**
 * Three regions, each with the real redirect function on its replica, and an edge for every order of nearness to them.
 * Route 53 and CloudFront's origin groups are modelled; their records, checks and origins come from the templates.
 */
public final class FailoverSimulation {
    public enum Outage {
        /** The region cannot be reached. */
        NETWORK,
        /** It answers, but its table does not. */
        TABLE
    }

    /** @param lastSecondTry how long into the outage an edge last needed its second origin */
    public record Losses(int failed, int secondTries, Duration lastSecondTry) {}

    private record OriginGroup(List<JsonNode> originIds, JsonNode failoverCriteria) {}

    private static final Deployment HOME = Regions.home();
    private static final List<Deployment> STACKS =
            List.of(HOME, Regions.read(Regions.FIRST, Regions.HOME), Regions.read(Regions.SECOND, ""));
    private static final List<Resource> RECORDS = STACKS.stream()
            .flatMap(stack -> stack.resources("AWS::Route53::RecordSet").stream())
            .toList();
    private static final OriginGroup GROUP = groupMadeAtTheEdge();
    private static final Duration DNS_TTL = Duration.ofSeconds(60);
    private static final int SECONDS = 150;

    private final MemoryBackend backend = new MemoryBackend();
    private final Map<String, Endpoint> regions = new HashMap<>();
    private final Set<String> droppedFromDns = new HashSet<>();
    private final boolean withOriginGroup;
    private int secondTries;
    private Instant lastSecondTry = backend.clock.instant();

    public FailoverSimulation(boolean withOriginGroup) {
        this.withOriginGroup = withOriginGroup;
        for (JsonNode replica : HOME.resource("Tables/Links").properties().path("Replicas")) {
            regions.put(replica.path("Region").asText(), redirectOn(replica()));
        }
    }

    /** Every second, a viewer at each edge taps a personal link, which no cache holds. */
    public Losses lose(String region, Outage outage) {
        Instant start = backend.clock.instant();
        regions.put(
                region,
                outage == Outage.TABLE
                        ? redirectOn(brokenTables())
                        : _ -> CompletableFuture.completedFuture(Reply.empty(502)));
        JsonNode check =
                HOME.resource("Redirect/OriginNames/HealthCheck").properties().path("HealthCheckConfig");
        long noticedAfter = check.path("RequestInterval").asLong()
                * check.path("FailureThreshold").asLong();
        List<Edge> edges = edges();
        int failed = 0;
        for (int second = 0; second < SECONDS; second++) {
            if (second == noticedAfter + DNS_TTL.toSeconds()) {
                regions.keySet().stream()
                        .filter(name -> !isHealthy(name, check))
                        .forEach(droppedFromDns::add);
            }
            WireRequest tap = WireRequest.of("GET", "/c" + second, Map.of("host", "wp.example"), "198.51.100.7");
            for (Edge edge : edges) {
                failed += destination(second)
                                .equals(edge.answer(tap).join().headers().get("location"))
                        ? 0
                        : 1;
            }
            backend.clock.advance(Duration.ofSeconds(1));
        }
        return new Losses(failed, secondTries, Duration.between(start, lastSecondTry));
    }

    private boolean isHealthy(String region, JsonNode check) {
        WireRequest probe = WireRequest.of("GET", check.path("ResourcePath").asText(), Map.of(), "192.0.2.1");
        return regions.get(region).answer(probe).join().status() < 400;
    }

    private List<Edge> edges() {
        List<Edge> edges = new ArrayList<>();
        List<String> names = new ArrayList<>(FailoverTest.REGIONS);
        for (int turn = 0; turn < names.size(); turn++) {
            Collections.rotate(names, 1);
            for (List<String> nearness : List.of(List.copyOf(names), List.copyOf(names.reversed()))) {
                edges.add(new Edge(
                        request -> fetch(request, nearness), MemoryBackend.ORIGIN_SECRET, backend.clock, _ -> {}));
            }
        }
        return edges;
    }

    private CompletableFuture<Reply> fetch(WireRequest request, List<String> nearness) {
        Reply first = origin(0, nearness).answer(request).join();
        boolean failsOver = GROUP.failoverCriteria()
                .path("statusCodes")
                .valueStream()
                .anyMatch(code -> code.asInt() == first.status());
        if (!withOriginGroup || !failsOver) {
            return CompletableFuture.completedFuture(first);
        }
        secondTries++;
        lastSecondTry = backend.clock.instant();
        return origin(1, nearness).answer(request);
    }

    /** Latency routing: of a name's healthy records, the one listed under the nearest region. */
    private Endpoint origin(int place, List<String> nearness) {
        String name = HOME.resource("Edge/Distribution")
                .properties()
                .at("/DistributionConfig/Origins")
                .valueStream()
                .filter(origin ->
                        origin.path("Id").equals(GROUP.originIds().get(place).path("originId")))
                .findFirst()
                .orElseThrow()
                .path("DomainName")
                .asText();
        return RECORDS.stream()
                .filter(record -> record.text("/Name").equals(name))
                .sorted(Comparator.comparingInt(record -> nearness.indexOf(record.text("/Region"))))
                .map(record -> record.text("/AliasTarget/DNSName"))
                .filter(region -> !droppedFromDns.contains(region))
                .findFirst()
                .map(regions::get)
                .orElseThrow();
    }

    private Endpoint redirectOn(Tables tables) {
        var function = new Deployed<>(
                Lambda.REDIRECT, () -> new RedirectHandler(tables, backend.settings(), backend.clock, backend.metrics));
        return new Gateway(function, Runnable::run, backend.clock);
    }

    private Tables replica() {
        Tables tables = new MemoryTables(backend.clock);
        Creation creation = new Creation("ticket", backend.clock.instant(), null, null, null);
        for (int i = 0; i < SECONDS; i++) {
            LinkSettings settings = LinkSettings.to(new Destination(destination(i)));
            tables.put(Link.created(new LinkKey(Domain.SHARED, new Code("c" + i)), "brand", creation, settings)
                    .toItem());
        }
        return tables;
    }

    private static String destination(int link) {
        return "https://shop.example/" + link;
    }

    private static Tables brokenTables() {
        return Interceptor.wrap(Tables.class, new MemoryBackend().tables, (_, _, _) -> {
            throw new StorageException("the table is down");
        });
    }

    /** Runs the deployed viewer-request function on a GET, and sees what it asks CloudFront for. */
    private static OriginGroup groupMadeAtTheEdge() {
        String script =
                HOME.resource("Edge/Functions/ViewerRequest")
                                .text("/FunctionCode")
                                .replaceAll("(?m)^import .*$", "") + """
                var group, cf = {logCustomData: function () {}, createRequestOriginGroup: function (asked) { group = asked; }};
                handler({viewer: {ip: '198.51.100.7'},
                         request: {method: 'GET', uri: '/a', headers: {host: {value: 'a'}}, rawQueryString: function () {}}});
                JSON.stringify(group);""";
        try (Context js = Context.enter()) {
            Object group = js.evaluateString(js.initSafeStandardObjects(), script, "viewer-request", 1, null);
            return Json.read(group.toString(), OriginGroup.class);
        }
    }
}
