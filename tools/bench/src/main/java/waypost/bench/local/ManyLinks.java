package waypost.bench.local;

import java.io.IOException;
import java.util.List;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Load;
import waypost.bench.rig.Nginx;
import waypost.bench.rig.Rig;
import waypost.bench.rig.Wrk;

/** 2 million personal links tapped at random, so that nearly every tap misses both caches; and a tenth as many. */
public final class ManyLinks implements Benchmark {
    private static final double MAX_GROWTH = 1.3;

    private record Size(Load load, double residentMegabytes, Result clicks, double liveMegabytes) {}

    @Override
    public String name() {
        return "many-links";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int tenth = trial.scaled(200_000);
        try (Rig rig = new Rig(trial)) {
            Size small = grow(rig, tenth);
            Size large = grow(rig, 9 * tenth);
            Load nginx = Nginx.measure(trial, Wrk.CONNECTIONS);
            return List.of(
                    large.load().versus(nginx, Result.format("Redirects at random among %,d links", 10 * tenth), 0.25),
                    large.clicks(),
                    rig.p99AgainstOneLink(large.load()),
                    growth(
                            "Median latency",
                            small.load().p50Micros() / 1e3,
                            large.load().p50Micros() / 1e3,
                            "ms",
                            tenth),
                    growth(
                            "p99 latency",
                            small.load().p99Micros() / 1e3,
                            large.load().p99Micros() / 1e3,
                            "ms",
                            tenth),
                    growth("Resident memory", small.residentMegabytes(), large.residentMegabytes(), "MB", tenth),
                    growth("Live heap", small.liveMegabytes(), large.liveMegabytes(), "MB", tenth));
        }
    }

    /** Each size is measured in a new process, so that neither carries the memory of a job. */
    private static Size grow(Rig rig, int moreLinks) throws IOException, InterruptedException {
        rig.addPersonalLinks(moreLinks);
        rig.restart();
        return new Size(rig.measure(rig.atRandom()), rig.megabytes(), rig.clicksAgainstTaps(), rig.liveMegabytes());
    }

    private static Result growth(String what, double small, double large, String unit, int tenth) {
        return Result.of(what + " at 10× the links", Result.format("%.2f×: %.1f %s", large / small, large, unit))
                .beside(Result.format("%.1f %s at %,d links", small, unit, tenth))
                .against("≤ " + MAX_GROWTH + "×", large / small <= MAX_GROWTH);
    }
}
