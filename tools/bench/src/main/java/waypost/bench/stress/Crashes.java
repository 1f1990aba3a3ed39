package waypost.bench.stress;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Rig;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.sqlite.SqliteClickStream;

/** {@code kill -9} at seeded moments, while links are being made and taps counted. */
public final class Crashes implements Benchmark {
    private static final int CALLERS = 2;

    @Override
    public String name() {
        return "crashes";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int kills = trial.scaled(50);
        SplittableRandom random = new SplittableRandom(1);
        try (Rig rig = new Rig(trial)) {
            AcknowledgedCalls acknowledged = new AcknowledgedCalls(rig);
            for (int i = 0; i < kills; i++) {
                // The moment counts from the first answers, not from the start of a process that is still loading.
                acknowledged.create();
                acknowledged.tap();
                try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
                    for (int caller = 0; caller < CALLERS; caller++) {
                        callers.execute(() -> untilKilled(acknowledged::create));
                        callers.execute(() -> untilKilled(acknowledged::tap));
                    }
                    Thread.sleep(random.nextInt(4_000));
                    rig.server().kill();
                }
                rig.restart();
            }
            long clicks = acknowledged.clicks();
            long logged = loggedLines(trial) - 1;
            return List.of(
                    acknowledged.links(),
                    Result.of("Clicks counted after " + kills + " kills", Result.format("%,d", clicks))
                            .beside(Result.format("%,d taps in the log", logged))
                            .against("each logged tap once", clicks == logged),
                    Result.of(
                            "Redirects served in the instant before a kill and not yet logged",
                            Result.format(
                                    "%,d of %,d",
                                    Math.max(0, acknowledged.tapsAnswered() - logged), acknowledged.tapsAnswered())));
        }
    }

    private static void untilKilled(Runnable call) {
        try {
            while (true) {
                call.run();
            }
        } catch (UncheckedIOException killed) {
            // The server is gone, and this call was never answered.
        }
    }

    /** Includes the one extra tap that {@link AcknowledgedCalls#clicks} sends. */
    private static long loggedLines(Trial trial) {
        Path file = new DataFolder(trial.folder().resolve("data")).database("clicks");
        try (SqliteClickStream stream = new SqliteClickStream(file, Clock.systemUTC())) {
            String shard = stream.shards().getFirst();
            long lines = 0;
            for (var page = stream.read(shard, null, 10_000);
                    !page.isEmpty();
                    page = stream.read(shard, page.getLast().sequenceNumber(), 10_000)) {
                lines += page.size();
            }
            return lines;
        }
    }
}
