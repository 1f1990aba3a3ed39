package waypost.bench.stress;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Load;
import waypost.bench.rig.Rig;
import waypost.bench.rig.Wrk;

/** Ten minutes of taps, hot and at random, with single creates, reports and one bulk job after another. */
public final class MixedLoad implements Benchmark {
    private static final int PERIODS = 10;
    private static final double MAX_GROWTH = 1.3;

    @Override
    public String name() {
        return "mixed-load";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        Duration period = trial.scaled(Duration.ofMinutes(1));
        AtomicBoolean going = new AtomicBoolean(true);
        try (Rig rig = new Rig(trial);
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            rig.addPersonalLinks(trial.scaled(200_000));
            Wrk hot = rig.at(rig.newLink()).over(16);
            int rows = trial.scaled(200_000);
            Future<Long> jobs = threads.submit(() -> repeat(going, () -> rig.runJob(rows)));
            Future<Long> calls = threads.submit(() -> repeat(going, () -> {
                Thread.sleep(100);
                return rig.newLink() + rig.clicks();
            }));
            List<Double> megabytes = new ArrayList<>();
            List<Load> loads = new ArrayList<>();
            try {
                for (int i = 0; i < PERIODS; i++) {
                    Future<Load> hotLoad = threads.submit(() -> rig.tap(hot, period));
                    loads.add(rig.tap(rig.atRandom().over(16), period));
                    loads.add(hotLoad.get());
                    megabytes.add(rig.megabytes());
                }
            } finally {
                going.set(false);
            }
            Result clicks = rig.clicksAgainstTaps();
            // The heap takes its working size in the first periods.
            double settled = Collections.max(megabytes.subList(0, PERIODS / 3));
            double late = Collections.max(megabytes.subList(PERIODS / 3, PERIODS));
            return List.of(
                    Result.of(
                            "Done in " + period.multipliedBy(PERIODS).toSeconds() + " s",
                            Result.format(
                                    "%,d taps, %,d links by jobs, %,d creates and reports; worst p99 of a period %.0f ms",
                                    loads.stream().mapToLong(Load::requests).sum(),
                                    jobs.get() * rows,
                                    calls.get(),
                                    loads.stream()
                                                    .mapToLong(Load::p99Micros)
                                                    .max()
                                                    .orElseThrow()
                                            / 1e3)),
                    Result.of(
                                    "Resident memory, highest in the last seven tenths",
                                    Result.format("%.2f×: %.0f MB", late / settled, late))
                            .beside(Result.format("%.0f MB in the first three", settled))
                            .against("flat: ≤ " + MAX_GROWTH + "×", late / settled <= MAX_GROWTH),
                    clicks);
        }
    }

    private static long repeat(AtomicBoolean going, Callable<?> work) throws Exception {
        long times = 0;
        for (; going.get(); times++) {
            work.call();
        }
        return times;
    }
}
