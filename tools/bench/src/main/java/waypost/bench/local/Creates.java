package waypost.bench.local;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Load;
import waypost.bench.rig.Nginx;
import waypost.bench.rig.Rig;
import waypost.bench.rig.Wrk;

/** Single links through the API, each on disk before its answer. */
public final class Creates implements Benchmark {
    private static final int CONNECTIONS = 16;
    private static final int SYNCS = 200;
    private static final double TARGET = 0.1;

    @Override
    public String name() {
        return "creates";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        Load nginx = Nginx.measure(trial, CONNECTIONS);
        try (Rig rig = new Rig(trial)) {
            Wrk creates = rig.creates().over(CONNECTIONS);
            creates.run(trial.scaled(Duration.ofSeconds(5)));
            Load early = creates.run(trial.scaled(Rig.MEASURED));
            creates.run(trial.scaled(Duration.ofSeconds(5)));
            Load warm = creates.run(trial.scaled(Rig.MEASURED));
            return List.of(
                    early.versus(nginx, "Durable creates, after 5 s of warming", TARGET),
                    warm.versus(nginx, "Durable creates, after 30 s of warming", TARGET),
                    syncTime(trial));
        }
    }

    /** The disk sets a ceiling: each caller waits for at least one sync. */
    private static Result syncTime(Trial trial) throws IOException {
        try (FileChannel file =
                FileChannel.open(trial.folder().resolve("sync"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            long start = System.nanoTime();
            for (int i = 0; i < SYNCS; i++) {
                file.write(ByteBuffer.allocate(4096), 0);
                file.force(true);
            }
            return Result.of(
                    "One write and sync on this disk",
                    Result.format("%.2f ms", (System.nanoTime() - start) / 1e6 / SYNCS));
        }
    }
}
