package waypost.bench.clicks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Median;
import waypost.core.storage.ClickStream;
import waypost.kit.MemoryBackend;
import waypost.kit.traffic.Crowd;
import waypost.rollup.Rollup;
import waypost.rollup.RollupWiring;

/**
 * Lines a second through the rollup, over tables in memory. It counts the processor time of the whole process, so the
 * garbage collector's and the compiler's threads are paid for.
 */
public final class RollupSpeed implements Benchmark {
    private static final int BATCH_LINES = 5000;
    private static final int BATCHES_PER_ROUND = 8;
    private static final int TARGET = 50_000;
    private static final double PERSONAL_TARGET_RATIO = 0.2;

    /** The processor time that each way of handling the same lines took. */
    private record Round(Duration rollup, Duration splitting) {}

    @Override
    public String name() {
        return "rollup";
    }

    @Override
    public List<Result> run(Trial trial) {
        int rounds = trial.scaled(9);
        Crowd crowd = new Crowd(1);
        measure("warm-up", 0.5, rounds, crowd);
        return List.of(
                measure("half on personal links", 0.5, rounds, crowd),
                measure("all on a hot link", 0, rounds, crowd),
                measure("all on personal links", 1, rounds, crowd));
    }

    private static Result measure(String mix, double personalShare, int count, Crowd crowd) {
        List<Round> rounds =
                Stream.generate(() -> round(personalShare, crowd)).limit(count).toList();
        double rollup = linesPerSecond(rounds, Round::rollup);
        double splitting = linesPerSecond(rounds, Round::splitting);
        Result row = Result.of(
                        "Parse, classify, log and summarize, " + mix,
                        Result.format("%,.0f lines/s per core (%.2f×)", rollup, rollup / splitting))
                .beside(Result.format("splitting and URL-decoding alone: %,.0f lines/s", splitting));
        return personalShare < 1
                ? row.against("50,000 lines/s", rollup >= TARGET)
                : row.against(
                        "50,000 lines/s, and 0.2×", rollup >= TARGET && rollup / splitting >= PERSONAL_TARGET_RATIO);
    }

    /** Each round has new tables, since a real rollup does not hold them in its heap. */
    private static Round round(double personalShare, Crowd crowd) {
        LongAdder characters = new LongAdder();
        Duration splitting = time(
                new SampleTaps(new MemoryBackend(), crowd),
                personalShare,
                batch -> batch.forEach(entry -> {
                    for (String field : entry.line().split("\t")) {
                        characters.add(URLDecoder.decode(field, UTF_8).length());
                    }
                }));
        return new Round(rollUp(personalShare, crowd), splitting);
    }

    private static Duration rollUp(double personalShare, Crowd crowd) {
        MemoryBackend backend = new MemoryBackend();
        SampleTaps taps = new SampleTaps(backend, crowd);
        Rollup rollup = RollupWiring.rollup(backend);
        Duration spent = time(taps, personalShare, batch -> rollup.take("shardId-000000000000", batch));
        taps.checkCounted();
        return spent;
    }

    private static Duration time(SampleTaps taps, double personalShare, Consumer<List<ClickStream.Entry>> work) {
        List<List<ClickStream.Entry>> batches = Stream.generate(() -> taps.next(BATCH_LINES, personalShare))
                .limit(BATCHES_PER_ROUND)
                .toList();
        // Otherwise the measured time would include collecting the set-up's garbage.
        System.gc();
        Duration before = processorTime();
        batches.forEach(work);
        return processorTime().minus(before);
    }

    /** The rate of the median round. */
    private static double linesPerSecond(List<Round> rounds, Function<Round, Duration> spent) {
        double millis = Median.of(rounds, round -> spent.apply(round).toMillis());
        return BATCHES_PER_ROUND * BATCH_LINES * 1000.0 / Math.max(1, millis);
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
