package waypost.bench.stops;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Rig;
import waypost.kit.child.ServeProcess;

/** On the real clock, with warm caches: from the call that changes a link to the first answer that shows it. */
public final class StopDelay implements Benchmark {
    private static final Duration TARGET = Duration.ofSeconds(15);
    private static final Duration GIVE_UP = Duration.ofSeconds(60);

    /** Each language has a cache entry of its own. */
    private static final List<String> LANGUAGES = List.of("en", "hi", "ta", "bn", "te", "mr");

    private enum Change {
        STOP,
        EDIT,
        EXPIRY
    }

    @Override
    public String name() {
        return "stop-delay";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int links = trial.scaled(30);
        try (Rig rig = new Rig(trial);
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Map<Change, List<Future<Duration>>> delays = new EnumMap<>(Change.class);
            for (Change change : Change.values()) {
                delays.put(
                        change,
                        IntStream.range(0, links)
                                .mapToObj(seed -> threads.submit(() -> delay(rig, change, new SplittableRandom(seed))))
                                .toList());
            }
            List<Result> results = new ArrayList<>();
            for (Map.Entry<Change, List<Future<Duration>>> entry : delays.entrySet()) {
                Duration worst = Duration.ZERO;
                for (Future<Duration> delay : entry.getValue()) {
                    worst = Collections.max(List.of(worst, delay.get()));
                }
                String what = Result.format(
                        "Until every viewer sees the %s, worst of %d links",
                        entry.getKey().name().toLowerCase(Locale.ROOT), links);
                results.add(Result.of(what, Result.format("%.1f s", worst.toMillis() / 1e3))
                        .against("≤ 15 s", worst.compareTo(TARGET) <= 0));
            }
            return results;
        }
    }

    private static Duration delay(Rig rig, Change change, SplittableRandom random) throws InterruptedException {
        ServeProcess server = rig.server();
        String code = rig.newLink();
        isOld(server, code, LANGUAGES.getFirst());
        Thread.sleep(random.nextInt(500));
        Instant due = make(server, change, "/v1/links/" + code);
        // The worst case is an edge entry that is filled just before the function's own cached copy expires.
        for (String language : LANGUAGES.subList(1, LANGUAGES.size())) {
            Thread.sleep(600 + random.nextInt(400));
            isOld(server, code, language);
        }
        for (String language : LANGUAGES) {
            while (isOld(server, code, language) && Instant.now().isBefore(due.plus(GIVE_UP))) {
                Thread.sleep(50);
            }
        }
        return Duration.between(due, Instant.now());
    }

    private static Instant make(ServeProcess server, Change change, String link) {
        Instant expiry = Instant.now().plusSeconds(3);
        switch (change) {
            case STOP -> server.call("POST", link + "/deactivate", null);
            case EDIT -> server.call("PATCH", link, Map.of("destination", "https://example.com/new"));
            case EXPIRY -> server.call("PATCH", link, Map.of("expiresAt", expiry));
        }
        return change == Change.EXPIRY ? expiry : Instant.now();
    }

    private static boolean isOld(ServeProcess server, String code, String language) {
        return server.send(
                        server.request("/" + code).header("accept-language", language),
                        HttpResponse.BodyHandlers.discarding())
                .headers()
                .allValues("location")
                .containsAll(Rig.LINK.values());
    }
}
