package waypost.bench;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import waypost.bench.bulk.CampaignBenchmark;
import waypost.bench.bulk.KeyedCampaignBenchmark;
import waypost.bench.clicks.LongReport;
import waypost.bench.clicks.RollupSpeed;
import waypost.bench.clicks.RollupWrites;
import waypost.bench.lambda.LambdaBenchmark;
import waypost.bench.lambda.PrimingBenchmark;
import waypost.bench.loads.CostBenchmark;
import waypost.bench.loads.FilteredReports;
import waypost.bench.loads.PeakBenchmark;
import waypost.bench.loads.PlatformBenchmark;
import waypost.bench.local.Creates;
import waypost.bench.local.HotLink;
import waypost.bench.local.ManyLinks;
import waypost.bench.local.RandomLinks;
import waypost.bench.local.Start;
import waypost.bench.stops.CountedReads;
import waypost.bench.stops.FullStopList;
import waypost.bench.stops.StopDelay;
import waypost.bench.stress.BadRequests;
import waypost.bench.stress.Crashes;
import waypost.bench.stress.FullDisk;
import waypost.bench.stress.MixedLoad;
import waypost.bench.stress.Viral;
import waypost.bench.stress.ViralSimulation;
import waypost.embedded.folder.Disk;
import waypost.kit.SharedData;

/** Runs benchmarks one after another. The table goes to standard output, and progress to standard error. */
@Command(
        name = "tools/bench/run",
        description = "Run benchmarks and print a Markdown table.",
        mixinStandardHelpOptions = true)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class Bench implements Callable<Integer> {
    private static final List<Benchmark> ALL = List.of(
            new LambdaBenchmark(),
            new PrimingBenchmark(),
            new CostBenchmark(),
            new PlatformBenchmark(),
            new PeakBenchmark(),
            new HotLink(),
            new RandomLinks(),
            new ManyLinks(),
            new Creates(),
            new Start(),
            new StopDelay(),
            new CountedReads(),
            new FullStopList(),
            new RollupSpeed(),
            new RollupWrites(),
            new LongReport(),
            new FilteredReports(),
            new CampaignBenchmark(),
            new KeyedCampaignBenchmark(),
            new Viral(),
            new ViralSimulation(),
            new MixedLoad(),
            new Crashes(),
            new FullDisk(),
            new BadRequests());

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "NAME", description = "The benchmarks to run. Default: all.")
    private List<String> names = List.of();

    @Option(names = "--scale", defaultValue = "1", description = "Multiplies sizes and durations. Targets apply at 1.")
    private double scale;

    @Option(names = "--list", description = "Print the benchmarks' names.")
    private boolean list;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    /** Exits with 1 if a benchmark could not finish. A missed target is a result, not a failure. */
    @Override
    public Integer call() throws IOException {
        if (list) {
            ALL.forEach(benchmark -> System.out.println(benchmark.name()));
            return 0;
        }
        if (!(scale > 0)) {
            throw new ParameterException(command.commandLine(), "--scale takes a number above 0");
        }
        List<Benchmark> chosen =
                names.isEmpty() ? ALL : names.stream().map(this::named).toList();
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
        System.out.println(Result.format(
                "Scale %s, on %d cores, %s %s, Java %s.%n",
                scale,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version()));
        printRow("Benchmark", "What", "Measured", "Reference", "Target", "Verdict");
        printRow("---", "---", "---", "---", "---", "---");
        boolean finished = true;
        for (Benchmark benchmark : chosen) {
            finished &= run(benchmark);
        }
        return finished ? 0 : 1;
    }

    private boolean run(Benchmark benchmark) throws IOException {
        System.err.println("Running " + benchmark.name() + "...");
        Path project = SharedData.projectRoot();
        // Not in the system's temporary folder, which may be in memory, where a sync costs nothing.
        Path folder = Files.createTempDirectory(Files.createDirectories(project.resolve("target")), "bench-");
        String name = "`" + benchmark.name() + "`";
        try {
            for (Result row : benchmark.run(new Trial(scale, folder, project))) {
                printRow(name, row.what(), row.measured(), row.reference(), row.target(), row.verdict());
            }
            return true;
        } catch (Exception | AssertionError e) {
            LoggerFactory.getLogger(Bench.class).error("{} did not finish", benchmark.name(), e);
            printRow(
                    name,
                    requireNonNullElse(e.getMessage(), e.toString())
                            .lines()
                            .findFirst()
                            .orElse(""),
                    "",
                    "",
                    "",
                    "**failed**");
            return false;
        } finally {
            Disk.deleteTree(folder);
        }
    }

    private Benchmark named(String name) {
        return ALL.stream()
                .filter(benchmark -> benchmark.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        command.commandLine(), "There is no benchmark '" + name + "'. See --list"));
    }

    private static void printRow(String... cells) {
        System.out.println(Arrays.stream(cells)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |")));
    }
}
