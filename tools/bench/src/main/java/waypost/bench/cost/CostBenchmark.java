package waypost.bench.cost;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.rig.template.Deployment;

/** List prices times counted requests. It times nothing, so it ignores the scale. */
public final class CostBenchmark implements Benchmark {
    private static final int TAPS = 30_000;
    private static final double SHARD_DOLLARS = 10.95;
    private static final double SECONDS_PER_MONTH = 730 * 3600;

    /** A month's use, in millions, and the shards that it keeps. */
    private record Size(
            String name,
            double cachedTaps,
            double personalTaps,
            double campaignLinks,
            double singleLinks,
            int shards) {}

    private static final List<Size> SIZES = List.of(
            new Size("One brand", 0.05, 0.05, 0.2, 0.005, 1),
            new Size("A platform", 30, 20, 60, 1, 2),
            new Size("10 million links a day", 2000, 300, 290, 10, 32));

    @Override
    public String name() {
        return "cost";
    }

    @Override
    public List<Result> run(Trial trial) {
        Workload workload = new Workload();
        List<String> singles = new ArrayList<>();
        List<String> personals = new ArrayList<>();
        Bill single = workload.singleLinks(2000, singles);
        Bill campaign = workload.campaignLinks(TAPS, personals);
        Bill cached = workload.taps(Collections.nCopies(TAPS, singles.getFirst()));
        Bill personal = workload.taps(personals);
        Bill lone = workload.loneTaps(personals.subList(0, 200));

        List<Result> rows = new ArrayList<>();
        Map<Charge, Double> atTheEdge = Map.of(Charge.EDGE_REQUEST, 1.0);
        rows.addAll(explain("cached taps", cached, atTheEdge));
        rows.addAll(explain(
                "personal taps",
                personal,
                Map.of(
                        Charge.EDGE_REQUEST,
                        1.0,
                        Charge.API_REQUEST,
                        1.0,
                        Charge.INVOCATION,
                        1.0,
                        Charge.LINK_READ,
                        0.5)));
        rows.addAll(explain("campaign links", campaign, Map.of(Charge.LINK_WRITE, 1.0)));
        rows.addAll(explain(
                "single links",
                single,
                Map.of(Charge.API_REQUEST, 1.0, Charge.INVOCATION, 1.0, Charge.LINK_WRITE, 1.0)));
        double perBatch = (lone.dollars() - personal.dollars()) / 1e6;
        rows.add(Result.of("A million batches of taps, beyond the taps in them", dollars(perBatch * 1e6)));

        for (Size size : SIZES) {
            Map<Bill, Double> use = Map.of(
                    cached,
                    size.cachedTaps(),
                    personal,
                    size.personalTaps(),
                    campaign,
                    size.campaignLinks(),
                    single,
                    size.singleLinks());
            double batches = Math.min(
                    (size.cachedTaps() + size.personalTaps()) * 1e6,
                    size.shards() * SECONDS_PER_MONTH / workload.batchWindow().toSeconds());
            double requests = batches * perBatch
                    + use.entrySet().stream()
                            .mapToDouble(e -> e.getKey().dollars() * e.getValue())
                            .sum();
            double storage = 12
                    * use.entrySet().stream()
                            .mapToDouble(e -> e.getKey().storageDollarsPerMonth() * e.getValue())
                            .sum();
            double fixed = size.shards() * SHARD_DOLLARS + fixedDollars();
            rows.add(Result.of(size.name() + ", in its twelfth month", dollars(requests + storage + fixed))
                    .beside("requests %s, storage %s, fixed %s"
                            .formatted(dollars(requests), dollars(storage), dollars(fixed))));
        }
        return rows;
    }

    /** @param unavoidable how much of each charge one operation must incur, whatever the design */
    private static List<Result> explain(String what, Bill bill, Map<Charge, Double> unavoidable) {
        Bill floor = new Bill();
        unavoidable.forEach((charge, amount) -> floor.add(charge, amount * 1e6));
        Charge largest = Stream.of(Charge.values())
                .max(Comparator.comparingDouble(charge -> bill.dollars(charge) - floor.dollars(charge)))
                .orElseThrow();
        String lines = Stream.of(Charge.values())
                .filter(charge -> bill.dollars(charge) >= 0.005)
                .map(charge -> Result.format(
                        "%.3f %s (%s)", bill.amount(charge) / 1e6, charge.label, dollars(bill.dollars(charge))))
                .collect(Collectors.joining("; "));
        return List.of(
                Result.of("A million " + what, dollars(bill.dollars()))
                        .beside("unavoidable: %s; largest of the rest: %s, %s"
                                .formatted(
                                        dollars(floor.dollars()),
                                        largest.label,
                                        dollars(bill.dollars(largest) - floor.dollars(largest)))),
                Result.of("Each of them makes", lines),
                Result.of("Storing them, a month", dollars(bill.storageDollarsPerMonth())));
    }

    /** Secrets at 0.40, each metric that an alarm reads at 0.10, Waypost's own metrics at 0.30, and a dashboard at 3. */
    private static double fixedDollars() {
        Deployment deployment = Deployment.byDefault();
        double alarms = deployment.resources("AWS::CloudWatch::Alarm").stream()
                .map(alarm -> alarm.properties())
                .mapToDouble(alarm -> 0.10 * alarm.findValues("MetricName").size()
                        + (alarm.path("Namespace").asText().startsWith("Waypost/") ? 0.30 : 0))
                .sum();
        return alarms
                + 0.40 * deployment.resources("AWS::SecretsManager::Secret").size()
                + 3;
    }

    private static String dollars(double amount) {
        return Result.format("$%,.2f", amount);
    }
}
