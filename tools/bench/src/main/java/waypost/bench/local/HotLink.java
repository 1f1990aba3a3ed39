package waypost.bench.local;

import java.util.List;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Load;
import waypost.bench.rig.Nginx;
import waypost.bench.rig.Rig;
import waypost.bench.rig.Wrk;

/** One link, as on a poster, with counting on. */
public final class HotLink implements Benchmark {
    @Override
    public String name() {
        return "hot-link";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        Load nginx = Nginx.measure(trial, Wrk.CONNECTIONS);
        try (Rig rig = new Rig(trial)) {
            Load load = rig.measure(rig.at(rig.newLink()));
            return List.of(load.versus(nginx, "Redirects of one link", 0.5), rig.clicksAgainstTaps());
        }
    }
}
