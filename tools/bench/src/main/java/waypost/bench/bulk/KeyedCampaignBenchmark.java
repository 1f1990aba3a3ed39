package waypost.bench.bulk;

import static java.lang.String.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.embedded.folder.DataFolder;
import waypost.kit.child.ChildJob;
import waypost.kit.child.ServeProcess;

/** A campaign with a key, routing, a test and a segment, beside a plain one. Each run has a new server with a 1 GB heap. */
public final class KeyedCampaignBenchmark implements Benchmark {
    private static final int FULL_ROWS = 2_000_000;
    private static final Map<String, ?> KEYED_AND_ROUTED = Map.of(
            "keyColumn", "Customer ID",
            "segments", List.of("City"),
            "utm", Map.of("source", "sms", "content", "{customer_id}"),
            "rules", List.of(Map.of("os", List.of("ios"), "destination", "https://shop.example/app/{customer_id}")),
            "split", List.of(variant("a"), variant("b")),
            "fallback", "https://shop.example/over?c={customer_id}");

    private record Run(double seconds, double writesPerLink, long resultBytes) {}

    @Override
    public String name() {
        return "keyed-campaign";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int rows = trial.scaled(FULL_ROWS);
        Path file = ChildJob.customers(trial.folder().resolve("customers.csv"), rows);
        Run plain = run(trial.folder().resolve("plain"), file, rows, Map.of(), "csv");
        Run keyed = run(trial.folder().resolve("keyed"), file, rows, KEYED_AND_ROUTED, "csv");
        Run workbook = run(trial.folder().resolve("workbook"), file, rows, KEYED_AND_ROUTED, "xlsx");
        double ratio = keyed.seconds() / plain.seconds();
        return List.of(
                Result.of(format("Keyed, routed campaign of %,d rows, over a plain one", rows), format("%.2f×", ratio))
                        .beside(format("%.1f s and %.1f s", keyed.seconds(), plain.seconds()))
                        .against("at most 1.2×", ratio <= 1.2),
                Result.of("Its table writes per link", format("%.4f", keyed.writesPerLink()))
                        .against("1, to the nearest hundredth", keyed.writesPerLink() < 1.005),
                Result.of(
                                "The same with an xlsx result, over CSV",
                                format("%.2f×", workbook.seconds() / keyed.seconds()))
                        .beside(format(
                                "%.1f s, %,d MB, in a 1 GB heap",
                                workbook.seconds(), workbook.resultBytes() / 1_000_000)));
    }

    private static Run run(Path data, Path file, int rows, Map<String, ?> settings, String format)
            throws IOException, SQLException {
        try (ServeProcess server = new ServeProcess(data, "-Xmx1g")) {
            LinkDatabase database = new LinkDatabase(new DataFolder(data).database("links"));
            long writesBefore = database.writes();
            long start = System.nanoTime();
            Path result = ChildJob.start(server, file, settings, Map.of("resultFormat", format))
                    .download(server, Path.of(data + "." + format));
            double seconds = (System.nanoTime() - start) / 1e9;
            if (database.jobLinks() != rows) {
                throw new IllegalStateException("the table has another number of links than the file has rows");
            }
            return new Run(seconds, (double) (database.writes() - writesBefore) / rows, Files.size(result));
        }
    }

    private static Map<String, ?> variant(String name) {
        return Map.of("name", name, "weight", 50, "destination", "https://shop.example/" + name + "?c={customer_id}");
    }
}
