package waypost.bench.stress;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.stops.RedirectFixture;
import waypost.core.http.Reply;
import waypost.local.edge.Edge;
import waypost.local.edge.EdgeCache;
import waypost.local.edge.Endpoint;
import waypost.local.edge.WireRequest;

/**
 * One code goes from nothing to 80,000 taps a second across many edges, on a simulated clock. The edges and the
 * redirect environments are the real code; the numbers below are assumptions. It runs once with CloudFront's regional
 * caches between the edges and the origin, and once without, since AWS does not promise that a request passes one.
 */
public final class ViralSimulation implements Benchmark {
    private static final int EDGES = 600;
    private static final int REGIONAL_CACHES = 13;
    private static final int SECONDS = 20;
    private static final int WARM_MILLIS = 20;
    private static final int RESTORE_MILLIS = 400;

    /** Most viewers are near a few edges and share a language, and a long tail of others splits the cache. */
    private static final List<String> LANGUAGES = List.of("en", "hi", "bn", "ta", "te", "mr", "gu", "kn", "ml", "pa");

    private static final List<String> AGENTS = List.of("Android", "iPhone", "Windows", "Macintosh", "X11");

    private static final int GATEWAY_QUOTA = 10_000;
    private static final int CONCURRENCY_QUOTA = 1_000;

    /** A partition gives 3,000 read units a second, and an eventual read of a small item takes half of one. */
    private static final int PARTITION_QUOTA = 6_000;

    @Override
    public String name() {
        return "viral-simulation";
    }

    @Override
    public List<Result> run(Trial trial) {
        int perSecond = trial.scaled(80_000);
        return Stream.concat(simulate(perSecond, true).stream(), simulate(perSecond, false).stream())
                .toList();
    }

    private static List<Result> simulate(int perSecond, boolean regional) {
        RedirectFixture fixture = new RedirectFixture();
        Fleet fleet = new Fleet(fixture);
        List<Endpoint> tier = regional
                ? Stream.generate(() -> cacheBefore(fleet, fixture))
                        .limit(REGIONAL_CACHES)
                        .toList()
                : List.of(fleet);
        List<Edge> edges = IntStream.range(0, EDGES)
                .mapToObj(i -> fixture.newEdge(tier.get(i % tier.size())))
                .toList();
        String path = fixture.addLink(1);
        SplittableRandom random = new SplittableRandom(1);
        LongAdder redirects = new LongAdder();
        long peakCalls = 0;
        long peakReads = 0;
        for (int second = 0; second < SECONDS; second++) {
            long calls = fleet.calls;
            long reads = linkReads(fixture);
            for (int i = 0; i < perSecond; i++) {
                fleet.advance(Duration.ofSeconds(1).dividedBy(perSecond));
                Map<String, String> headers = Map.of(
                        "host",
                        "wp.example",
                        "user-agent",
                        skewed(AGENTS, random),
                        "accept-language",
                        skewed(LANGUAGES, random));
                var _ = skewed(edges, random)
                        .answer(WireRequest.of("GET", path + "?fbclid=" + random.nextLong(), headers, "192.0.2.1"))
                        .thenAccept(reply -> redirects.add(reply.status() == 302 ? 1 : 0));
            }
            peakCalls = Math.max(peakCalls, fleet.calls - calls);
            peakReads = Math.max(peakReads, linkReads(fixture) - reads);
        }
        fleet.advance(Duration.ofSeconds(1));
        if (redirects.sum() != (long) perSecond * SECONDS) {
            throw new IllegalStateException("only " + redirects + " taps were redirected");
        }
        return List.of(
                within(
                        Result.format(
                                "Origin calls in the worst second, at %,d taps a second over %d edges and %d regional caches",
                                perSecond, EDGES, regional ? REGIONAL_CACHES : 0),
                        peakCalls,
                        GATEWAY_QUOTA,
                        "API Gateway"),
                Result.of("Origin calls a second, on average", Result.format("%,d", fleet.calls / SECONDS)),
                within("Redirect environments, starting from none", fleet.environments, CONCURRENCY_QUOTA, "Lambda"),
                within("Reads of the link in the worst second", peakReads, PARTITION_QUOTA, "one DynamoDB partition"));
    }

    private static Endpoint cacheBefore(Endpoint origin, RedirectFixture fixture) {
        EdgeCache cache = new EdgeCache(origin, fixture.backend.clock);
        return request -> cache.get(request).thenApply(EdgeCache.Answer::reply);
    }

    private static long linkReads(RedirectFixture fixture) {
        return fixture.reads().getOrDefault("link", 0L);
    }

    private static Result within(String what, long used, int quota, String whose) {
        return Result.of(what, Result.format("%,d", used))
                .beside(Result.format("%s: %,d by default", whose, quota))
                .against("within the quota", used <= quota);
    }

    /** Roughly Zipf's law: the nth choice is 1/n as likely as the first. */
    private static <T> T skewed(List<T> choices, SplittableRandom random) {
        return choices.get((int) Math.pow(choices.size() + 1, random.nextDouble()) - 1);
    }

    /** Lambda: an environment takes one call at a time, and a call that finds none idle restores another. */
    private static final class Fleet implements Endpoint {
        private record Busy(Instant until, Endpoint environment, WireRequest request, CompletableFuture<Reply> reply) {}

        private final RedirectFixture fixture;
        private final Deque<Endpoint> idle = new ArrayDeque<>();
        private final PriorityQueue<Busy> busy = new PriorityQueue<>(Comparator.comparing(Busy::until));
        private long calls;
        private long environments;

        Fleet(RedirectFixture fixture) {
            this.fixture = fixture;
        }

        @Override
        public CompletableFuture<Reply> answer(WireRequest request) {
            calls++;
            boolean cold = idle.isEmpty();
            environments += cold ? 1 : 0;
            Instant until = fixture.backend.clock.instant().plusMillis(cold ? RESTORE_MILLIS : WARM_MILLIS);
            Busy call =
                    new Busy(until, cold ? fixture.newEnvironment() : idle.pop(), request, new CompletableFuture<>());
            busy.add(call);
            return call.reply();
        }

        void advance(Duration time) {
            fixture.backend.clock.advance(time);
            while (!busy.isEmpty() && !busy.element().until().isAfter(fixture.backend.clock.instant())) {
                Busy done = busy.remove();
                idle.push(done.environment());
                done.reply().complete(done.environment().answer(done.request()).join());
            }
        }
    }
}
