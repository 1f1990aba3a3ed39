package waypost.bench.stress;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Load;
import waypost.bench.rig.Rig;
import waypost.bench.rig.Wrk;
import waypost.local.edge.EdgePolicy;

/** A new code takes all the load at once, each tap with a query of its own, while a few viewers open other codes. */
public final class Viral implements Benchmark {
    private static final int HANDFUL = 5;

    private record Mix(Load crowd, Load others) {}

    @Override
    public String name() {
        return "viral";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        Duration length = trial.scaled(Duration.ofSeconds(30));
        try (Rig rig = new Rig(trial)) {
            rig.addLinks(trial.scaled(20_000));
            Wrk spread = rig.atRandom().with("query", true).with("misses", true);
            mix(rig, spread, length);
            Mix even = mix(rig, spread, length);
            rig.clicksAgainstTaps();
            Mix viral = mix(rig, rig.at(rig.newLink()).with("query", true).with("misses", true), length);

            long lifetimes = length.dividedBy(EdgePolicy.MAX_TTL) + 1;
            double ratio = (double) viral.others().p99Micros() / even.others().p99Micros();
            return List.of(
                    Result.of(
                                    "Origin requests for a code that goes from nothing to full load",
                                    Result.format(
                                            "%d for %,d taps in %d s",
                                            viral.crowd().misses(),
                                            viral.crowd().requests(),
                                            length.toSeconds()))
                            .against(
                                    "≤ " + HANDFUL + " per cache lifetime",
                                    viral.crowd().misses() > 0 && viral.crowd().misses() <= HANDFUL * lifetimes),
                    Result.of(
                                    "Other codes' p99 meanwhile",
                                    Result.format(
                                            "%.2f×: %.1f ms",
                                            ratio, viral.others().p99Micros() / 1e3))
                            .beside(Result.format(
                                    "%.1f ms with the load spread evenly",
                                    even.others().p99Micros() / 1e3))
                            .against("≤ 2×", ratio <= 2),
                    rig.clicksAgainstTaps());
        }
    }

    private static Mix mix(Rig rig, Wrk crowd, Duration length) {
        CompletableFuture<Load> others = CompletableFuture.supplyAsync(
                () -> rig.tap(rig.atRandom().over(2), length), Thread::startVirtualThread);
        return new Mix(rig.tap(crowd, length), others.join());
    }
}
