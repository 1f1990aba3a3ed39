package waypost.bench.bulk;

import static waypost.bench.Result.format;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.embedded.folder.DataFolder;
import waypost.kit.child.ChildJob;
import waypost.kit.child.ServeProcess;

/** A customer file through a server with a 1 GB heap, from the upload's first byte to the result's last. */
public final class CampaignBenchmark implements Benchmark {
    private static final int FULL_ROWS = 2_000_000;
    private static final int SAMPLED_LINKS = 100;
    private static final String HEAP = "-Xmx1g";
    private static final Duration GIVE_UP = Duration.ofMinutes(2);

    private record Run(
            ChildJob job,
            Path result,
            double seconds,
            BackgroundTaps.Report idle,
            BackgroundTaps.Report busy,
            long writes) {}

    @Override
    public String name() {
        return "campaign";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int rows = trial.scaled(FULL_ROWS);
        int tenth = trial.scaled(FULL_ROWS / 10);
        Path small = trial.folder().resolve("small");
        Path large = trial.folder().resolve("large");
        Run smallRun;
        try (ServeProcess server = new ServeProcess(small, HEAP)) {
            smallRun = runJob(server, small, tenth, trial);
        }
        Run run;
        List<Result> afterwards;
        try (ServeProcess server = new ServeProcess(large, HEAP)) {
            run = runJob(server, large, rows, trial);
            afterwards = followUp(server, run, rows, trial);
        }
        LinkDatabase database = databaseOf(large);
        double bare = database.secondsForBareInserts(trial.folder().resolve("bare.db"));
        double growth = (run.seconds() / rows) / (smallRun.seconds() / tenth);
        double writesPerLink = (double) run.writes() / rows;
        List<Result> results = new ArrayList<>(List.of(
                Result.of(format("Campaign of %,d rows, 1 GB heap", rows), format("%.1f s", run.seconds()))
                        .against("2 million in 120 s", run.seconds() <= 120.0 * rows / FULL_ROWS),
                Result.of("The same, over bare SQLite inserts", format("%.2f×", run.seconds() / bare))
                        .beside(format("%.1f s, a commit every 5,000", bare))
                        .against("≤ 1.3×", run.seconds() <= 1.3 * bare),
                Result.of("Time per row, over that of a tenth of the rows", format("%.2f×", growth))
                        .beside(format("%,d rows in %.1f s", tenth, smallRun.seconds()))
                        .against("linear: at most 1.25×", growth <= 1.25),
                Result.of("Table writes per link", format("%.4f", writesPerLink))
                        .beside(format("items of at most %d bytes", database.largestJobLinkBytes()))
                        .against("1, to the nearest hundredth", writesPerLink < 1.005),
                Result.of(
                                "Uncached redirects meanwhile",
                                format(
                                        "%d of %,d failed, p99 %.0f ms",
                                        run.busy().failures(),
                                        run.busy().taps(),
                                        run.busy().p99Millis()))
                        .beside(format("idle: p99 %.0f ms", run.idle().p99Millis()))
                        .against("none fails", run.busy().failures() == 0)));
        results.addAll(afterwards);
        return results;
    }

    private static Run runJob(ServeProcess server, Path data, int rows, Trial trial) throws Exception {
        Path file = ChildJob.customers(trial.folder().resolve(rows + "-in.csv"), rows);
        BackgroundTaps backgroundTaps = new BackgroundTaps(server);
        backgroundTaps.tapUntil(after(trial.scaled(Duration.ofSeconds(3))));
        BackgroundTaps.Report idle = backgroundTaps.tapUntil(after(trial.scaled(Duration.ofSeconds(5))));
        LinkDatabase database = databaseOf(data);
        long writesBefore = database.writes();

        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<BackgroundTaps.Report> busy = CompletableFuture.supplyAsync(
                () -> backgroundTaps.tapUntil(over::get), Thread.ofPlatform().daemon()::start);
        long start = System.nanoTime();
        try {
            ChildJob job = ChildJob.start(server, file);
            Path result = job.download(server, trial.folder().resolve(rows + "-out.csv"));
            double seconds = secondsSince(start);
            over.set(true);
            check(database.jobLinks() == rows, "the table has another number of links than the file has rows");
            return new Run(job, result, seconds, idle, busy.join(), database.writes() - writesBefore);
        } finally {
            over.set(true);
        }
    }

    private static List<Result> followUp(ServeProcess server, Run run, int rows, Trial trial) throws IOException {
        String campaign = "/v1/campaigns/" + run.job().campaignId();
        Map<String, String> customers = sample(run.result(), rows);
        customers.forEach((url, customer) -> check(
                leadsTo(BackgroundTaps.tap(server, url), ChildJob.DESTINATION + customer),
                url + " is another row's link"));

        long start = System.nanoTime();
        server.call("PATCH", campaign, Map.of("destination", "https://shop.example/late/{customer_id}"));
        double repointed = secondsUntilAll(
                start,
                customers.keySet(),
                url -> leadsTo(BackgroundTaps.tap(server, url), "https://shop.example/late/" + customers.get(url)));
        start = System.nanoTime();
        server.call("POST", campaign + "/deactivate", null);
        double stopped = secondsUntilAll(
                start,
                customers.keySet(),
                url -> BackgroundTaps.tap(server, url).statusCode() == 410);

        start = System.nanoTime();
        check(
                server.call("GET", campaign + "/recipients?q=C0", null)
                                .path("items")
                                .size()
                        == 1,
                "the first row was not found");
        double lookedUp = secondsSince(start);
        start = System.nanoTime();
        Path untapped = run.job()
                .export(server, "untapped")
                .download(server, trial.folder().resolve("untapped.csv"));
        double exported = secondsSince(start);
        try (Stream<String> urls = ChildJob.shortUrls(untapped)) {
            // The benchmark's own taps count as a bot's, so every row is exported as not tapped.
            check(urls.count() == rows, "the export has another number of rows than the file");
        }
        String cached = customers.size() + " links, each just tapped";
        return List.of(
                Result.of("Repointing them all, in one call", format("%.1f s", repointed))
                        .beside(cached)
                        .against("30 s", repointed <= 30),
                Result.of("Stopping them all, in one call", format("%.1f s", stopped))
                        .beside(cached)
                        .against("30 s", stopped <= 30),
                Result.of("Looking up one recipient", format("%.2f s", lookedUp)),
                Result.of("Exporting who has not tapped", format("%.1f s", exported))
                        .beside(format("%.2f× the job", exported / run.seconds())));
    }

    /** Links from all over the result, each with its row's customer. */
    private static Map<String, String> sample(Path result, int rows) throws IOException {
        Map<String, String> customers = new HashMap<>();
        AtomicInteger count = new AtomicInteger();
        try (Stream<String> urls = ChildJob.shortUrls(result)) {
            urls.forEach(url -> {
                int row = count.getAndIncrement();
                if (row % Math.ceilDiv(rows, SAMPLED_LINKS) == 0) {
                    customers.put(url, "C" + row);
                }
            });
        }
        check(count.get() == rows, "the result has another number of rows than the file");
        return customers;
    }

    private static double secondsUntilAll(long start, Set<String> urls, Predicate<String> changed) {
        Set<String> waiting = new HashSet<>(urls);
        for (BooleanSupplier tooLate = after(GIVE_UP); !waiting.isEmpty(); waiting.removeIf(changed)) {
            check(!tooLate.getAsBoolean(), "a change to the campaign never took hold");
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
        return secondsSince(start);
    }

    private static boolean leadsTo(HttpResponse<Void> answer, String destination) {
        return answer.headers().firstValue("location").equals(Optional.of(destination));
    }

    private static LinkDatabase databaseOf(Path data) {
        return new LinkDatabase(new DataFolder(data).database("links"));
    }

    private static BooleanSupplier after(Duration wait) {
        long end = System.nanoTime() + wait.toNanos();
        return () -> System.nanoTime() - end > 0;
    }

    private static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    private static void check(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalStateException(fault);
        }
    }
}
