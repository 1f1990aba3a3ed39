package waypost.bench.lambda;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Median;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Item;
import waypost.core.storage.TableName;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.rig.emulator.Daemon;
import waypost.rig.emulator.EmulatedStack;
import waypost.rig.emulator.Emulator;
import waypost.rig.runtime.Image;
import waypost.rig.runtime.Sandbox;
import waypost.rig.template.DeployedFunction;

/** Both functions get 512 MB, the same JVM options and the same table on dynalite, and take turns. */
public final class LambdaBenchmark implements Benchmark {
    private static final int MEMORY_MB = 512;

    private record Round(double cold, double first, Contender.Warm warm) {}

    @Override
    public String name() {
        return "lambda";
    }

    @Override
    public List<Result> run(Trial trial) throws IOException, InterruptedException {
        Zips.build(trial.project(), "functions/redirect", "tools/textbook");
        int links = Math.max(200, trial.scaled(6000));
        try (Daemon dynalite = Daemon.dynalite()) {
            EmulatedStack stack = Emulator.of(dynalite).deployTables();
            store(stack.backend(Clock.systemUTC()).tables(), links);
            DeployedFunction function = stack.deployment().function("redirect");
            String event = Files.readString(trial.project().resolve("events/redirect.json"))
                    .replace("ORIGIN_SECRET", stack.secret("origin-a"));
            Map<String, String> environment = stack.environment("redirect");
            Contender redirect = new Contender(
                    Image.of(function, trial.folder().resolve("redirect")).withMemoryMb(MEMORY_MB), environment, event);
            Contender textbook = new Contender(textbookImage(trial), environment, event);

            List<Round> ours = new ArrayList<>();
            List<Round> theirs = new ArrayList<>();
            for (int round = 0; round < trial.scaled(7); round++) {
                ours.add(new Round(
                        redirect.millisFromStartToAnswer(),
                        redirect.millisOfFirstCallAfterRestore(),
                        redirect.warm(links, Sandbox.Start.SNAP_START)));
                theirs.add(new Round(
                        textbook.millisFromStartToAnswer(),
                        textbook.millisOfFirstCall(),
                        textbook.warm(links, Sandbox.Start.ON_DEMAND)));
            }
            double peak = ours.stream()
                    .mapToLong(round -> round.warm().peakMegabytes())
                    .max()
                    .orElseThrow();
            double megabytes = (Files.size(function.zip())
                            + Files.size(function.layerZips().getFirst()))
                    / 1e6;
            return List.of(
                    compare("Process start to first 302, not primed", ours, theirs, Round::cold),
                    compare("First call after priming, connections dropped", ours, theirs, Round::first)
                            .against("≤ 0.05×", ratio(ours, theirs, Round::first) <= 0.05),
                    compare(
                            "CPU time of a warm call, link not cached",
                            ours,
                            theirs,
                            round -> round.warm().cpuMillis()),
                    Result.of(
                                    "Warm call, link not cached",
                                    Result.format(
                                            "%.2f ms",
                                            Median.of(
                                                    ours, round -> round.warm().wallMillis())))
                            .beside(Result.format(
                                    "textbook: %.2f ms",
                                    Median.of(theirs, round -> round.warm().wallMillis()))),
                    Result.of("Code and layer, zipped", Result.format("%.1f MB", megabytes))
                            .against("≤ 20 MB", megabytes <= 20),
                    peak == 0
                            ? Result.of("Peak resident memory", "known only on Linux")
                            : Result.of("Peak resident memory", Result.format("%.0f MB", peak))
                                    .against("≤ 512 MB", peak <= MEMORY_MB));
        }
    }

    private static Image textbookImage(Trial trial) throws IOException {
        Path zip = trial.project().resolve("tools/textbook/target/function.zip");
        return Image.unpack(
                "waypost.textbook.TextbookHandler",
                MEMORY_MB,
                zip,
                List.of(),
                trial.folder().resolve("textbook"));
    }

    /** Each link twice: as Waypost keeps it, and as the bare destination that the textbook handler expects. */
    private static void store(Tables tables, int links) {
        Creation creation = new Creation("4fT9xQ2mLp7RzK0b", Instant.now(), "key_1", null, null);
        List<Write> writes = new ArrayList<>();
        for (int link = 0; link < links; link++) {
            LinkKey key = new LinkKey(Domain.SHARED, new Code(Contender.code(link)));
            String destination = Contender.destination(link);
            writes.add(new Write.Put(Link.created(key, "brd_1", creation, LinkSettings.to(new Destination(destination)))
                    .toItem()));
            writes.add(new Write.Put(new Item(TableName.LINKS.key("/" + key.code()), 1, destination, Map.of(), null)));
        }
        tables.writeEach(writes);
    }

    private static Result compare(String what, List<Round> ours, List<Round> theirs, ToDoubleFunction<Round> millis) {
        return Result.of(what, Result.format("%,.2f ms, %.3f×", Median.of(ours, millis), ratio(ours, theirs, millis)))
                .beside(Result.format("textbook: %,.2f ms", Median.of(theirs, millis)));
    }

    private static double ratio(List<Round> ours, List<Round> theirs, ToDoubleFunction<Round> figure) {
        return Median.of(ours, figure) / Median.of(theirs, figure);
    }
}
