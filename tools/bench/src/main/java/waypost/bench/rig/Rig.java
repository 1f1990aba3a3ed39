package waypost.bench.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.core.json.Json;
import waypost.kit.child.ChildJob;
import waypost.kit.child.ServeProcess;

/** A real server on the trial's folder, the links made on it through its API, and the taps sent to it. */
public final class Rig implements AutoCloseable {
    public static final Map<String, String> LINK = Map.of("destination", "https://example.com/sale?utm_source=poster");
    public static final Duration MEASURED = Duration.ofSeconds(20);

    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration STALLED = Duration.ofSeconds(60);
    private static final int BATCH = 1_000;

    private final Trial trial;
    private final String[] jvmOptions;
    private final Path codes;
    private final LongAdder answered = new LongAdder();
    private final LongAdder unanswered = new LongAdder();
    private ServeProcess server;

    public Rig(Trial trial, String... jvmOptions) throws IOException {
        this.trial = trial;
        this.jvmOptions = jvmOptions;
        codes = trial.folder().resolve("codes");
        server = new ServeProcess(trial.folder().resolve("data"), jvmOptions);
    }

    public ServeProcess server() {
        return server;
    }

    public void restart() throws IOException {
        server.close();
        server = new ServeProcess(trial.folder().resolve("data"), jvmOptions);
    }

    public String newLink() {
        return server.call("POST", "/v1/links", LINK).path("code").asText();
    }

    /** Adds single links to those that {@link #atRandom} taps. */
    public void addLinks(int count) throws IOException {
        for (int left = count; left > 0; left -= BATCH) {
            JsonNode made = server.call(
                    "POST", "/v1/links/batch", Map.of("links", Collections.nCopies(Math.min(left, BATCH), LINK)));
            remember(made.path("items").findValuesAsText("shortUrl").stream());
        }
    }

    /** Adds a campaign's personal links, made by a job, to those that {@link #atRandom} taps. */
    public void addPersonalLinks(int count) throws IOException {
        Path result = runJob(count);
        try (Stream<String> shortUrls = ChildJob.shortUrls(result)) {
            remember(shortUrls);
        }
    }

    /** Makes a campaign of so many links, and gives its result file. */
    public Path runJob(int rows) throws IOException {
        Path upload = ChildJob.customers(trial.folder().resolve("customers.csv"), rows);
        Path result = trial.folder().resolve("result.csv");
        Files.deleteIfExists(result);
        return ChildJob.start(server, upload).download(server, result);
    }

    public Wrk at(String code) {
        return Wrk.of(trial, server.url().resolve("/" + code));
    }

    /** Any of the links added so far, each time from another address. */
    public Wrk atRandom() {
        return Wrk.of(trial, server.url()).with("codes", codes);
    }

    public Wrk creates() {
        return Wrk.of(trial, server.url().resolve("/v1/links"))
                .with("key", server.apiKey())
                .with("post", Json.write(LINK));
    }

    /** Runs a load of taps, all of which should become clicks. */
    public Load tap(Wrk taps, Duration length) {
        Load load = taps.run(length);
        answered.add(load.requests());
        // wrk leaves without reading its last answer on each connection.
        unanswered.add(taps.connections());
        return load;
    }

    /** Warms the server up, waits until counting has no backlog, and then measures. */
    public Load measure(Wrk taps) throws InterruptedException {
        tap(taps, trial.scaled(WARM_UP));
        awaitClicks();
        return tap(taps, trial.scaled(MEASURED));
    }

    /** Compares a load's p99 with that of one link, which it measures now on the same warm server. */
    public Result p99AgainstOneLink(Load load) throws InterruptedException {
        awaitClicks();
        long oneLink = tap(at(newLink()), trial.scaled(MEASURED)).p99Micros();
        double ratio = (double) load.p99Micros() / oneLink;
        return Result.of("Its p99, over one link's", Result.format("%.1f×", ratio))
                .beside(Result.format("one link: %.1f ms", oneLink / 1e3))
                .against("≤ 4×", ratio <= 4);
    }

    /** Waits for counting to catch up, and compares the brand's clicks with the redirects that were served. */
    public Result clicksAgainstTaps() throws InterruptedException {
        long start = System.nanoTime();
        long clicks = awaitClicks();
        long served = answered.sum();
        return Result.of(
                        "Clicks counted",
                        Result.format(
                                "%,d, all shown %.1f s after the load", clicks, (System.nanoTime() - start) / 1e9))
                .beside(Result.format("%,d redirects read, and up to %d unread", served, unanswered.sum()))
                .against("none lost or doubled", clicks >= served && clicks <= served + unanswered.sum());
    }

    public long clicks() {
        return server.call("GET", "/v1/stats", null).path("clicks").asLong();
    }

    public int tapOnce(String code) {
        return server.send(
                        server.request("/" + code).header("user-agent", Wrk.AGENT),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    /** The server's resident memory. */
    public double megabytes() {
        return Long.parseLong(Programs.run(
                                List.of(Programs.find("ps", "procps"), "-o", "rss=", "-p", Long.toString(server.pid())))
                        .strip())
                / 1024.0;
    }

    /** What a full collection leaves of the server's heap. Resident memory also holds garbage, up to the heap's limit. */
    public double liveMegabytes() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String histogram = Programs.run(List.of(jcmd, Long.toString(server.pid()), "GC.class_histogram"))
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024.0 / 1024;
    }

    private long awaitClicks() throws InterruptedException {
        long clicks = clicks();
        for (long rose = System.nanoTime(); clicks < answered.sum() && System.nanoTime() - rose < STALLED.toNanos(); ) {
            Thread.sleep(250);
            long before = clicks;
            clicks = clicks();
            rose = clicks > before ? System.nanoTime() : rose;
        }
        return clicks;
    }

    private void remember(Stream<String> shortUrls) throws IOException {
        List<String> lines =
                shortUrls.map(url -> url.substring(url.lastIndexOf('/') + 1)).toList();
        Files.write(codes, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    @Override
    public void close() {
        server.close();
    }
}
