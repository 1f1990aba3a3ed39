package waypost.bench.local;

import java.util.List;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Load;
import waypost.bench.rig.Nginx;
import waypost.bench.rig.Rig;
import waypost.bench.rig.Wrk;

/** 20,000 single links tapped at random, with counting on. */
public final class RandomLinks implements Benchmark {
    @Override
    public String name() {
        return "random-links";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        Load nginx = Nginx.measure(trial, Wrk.CONNECTIONS);
        int links = trial.scaled(20_000);
        try (Rig rig = new Rig(trial)) {
            rig.addLinks(links);
            Load load = rig.measure(rig.atRandom());
            Result clicks = rig.clicksAgainstTaps();
            return List.of(
                    load.versus(nginx, Result.format("Redirects at random among %,d links", links), 0.35),
                    clicks,
                    rig.p99AgainstOneLink(load));
        }
    }
}
