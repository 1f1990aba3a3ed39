package waypost.rollup;

import java.time.Clock;
import waypost.clicks.count.CountReader;
import waypost.clicks.count.FinalRows;
import waypost.clicks.count.LiveRows;
import waypost.clicks.count.SealedDays;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.FeedIndex;
import waypost.clicks.log.LogVersions;
import waypost.core.backend.Backend;
import waypost.core.stop.LimitedDevices;
import waypost.core.storage.Tables;
import waypost.management.brand.BrandRepository;

/** Builds the objects of the rollup's two functions: one for the stream, and one for log files. */
public final class RollupWiring {
    private RollupWiring() {}

    public static Rollup rollup(Backend backend) {
        Tables tables = backend.tables();
        Clock clock = backend.clock();
        LiveRows liveRows = new LiveRows(tables);
        ClickCaps caps = new ClickCaps(tables, new CountReader(liveRows, new FinalRows(tables, liveRows)));
        GuessLimiter guessers = new GuessLimiter(tables, new LimitedDevices(tables, clock), backend.metrics(), clock);
        return new Rollup(recorder(backend), new SealedDays(tables), liveRows, caps, guessers, backend.metrics());
    }

    public static StandardLogs standardLogs(Backend backend) {
        return new StandardLogs(recorder(backend), backend.objects(), backend.metrics());
    }

    private static ClickRecorder recorder(Backend backend) {
        Tables tables = backend.tables();
        Clock clock = backend.clock();
        return new ClickRecorder(
                new ClickLog(backend.objects()),
                new FeedIndex(tables, clock),
                new LogVersions(tables, clock),
                new VisitorKeys(tables, new BrandRepository(tables), clock),
                backend.settings().sharedHosts(),
                tables,
                backend.objects(),
                backend.metrics(),
                clock);
    }
}
