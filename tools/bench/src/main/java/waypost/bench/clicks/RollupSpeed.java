package waypost.bench.clicks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.kit.MemoryHome;
import waypost.rollup.Rollup;
import waypost.storage.ClickStream;

/**
 * Lines a second through the whole rollup, click log included, over storage in memory. It counts the processor time of
 * the whole process, so the garbage collector's threads are paid for.
 */
public final class RollupSpeed implements Benchmark {
    private static final int BATCH_LINES = 5000;
    private static final int TARGET = 50_000;

    @Override
    public String name() {
        return "rollup";
    }

    @Override
    public List<Result> run(Trial trial) {
        int batches = trial.scaled(60);
        measure("warm-up", 0.5, batches);
        return List.of(
                measure("half on personal links", 0.5, batches),
                measure("all on a hot link", 0, batches),
                measure("all on personal links", 1, batches));
    }

    private static Result measure(String mix, double personalShare, int count) {
        MemoryHome home = new MemoryHome();
        Taps taps = new Taps(home);
        Rollup rollup = new Rollup(home);
        List<List<ClickStream.Entry>> batches = Stream.generate(() -> taps.next(BATCH_LINES, personalShare))
                .limit(count)
                .toList();

        double rolledUp = linesPerSecond(batches, batch -> rollup.take("shardId-000000000000", batch));
        taps.checkCounted();
        LongAdder characters = new LongAdder();
        double split = linesPerSecond(
                batches,
                batch -> batch.forEach(entry -> {
                    for (String field : entry.line().split("\t")) {
                        characters.add(URLDecoder.decode(field, UTF_8).length());
                    }
                }));

        return Result.of("Rollup, " + mix, Result.format("%,.0f lines/s per core (%.2f×)", rolledUp, rolledUp / split))
                .beside(Result.format("splitting and URL-decoding alone: %,.0f lines/s", split))
                .against("50,000 lines/s", rolledUp >= TARGET);
    }

    private static double linesPerSecond(
            List<List<ClickStream.Entry>> batches, Consumer<List<ClickStream.Entry>> work) {
        Duration before = processorTime();
        batches.forEach(work);
        return batches.size()
                * BATCH_LINES
                * 1000.0
                / Math.max(1, processorTime().minus(before).toMillis());
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
