package waypost.bench.loads;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.kit.bed.Bill;
import waypost.kit.bed.Charge;

/** List prices times counted requests, for links and personal taps. {@code platform} prices mixed taps. It ignores the scale. */
public final class CostBenchmark implements Benchmark {
    private static final double PERSONAL_TAPS_TARGET = 2.90;

    @Override
    public String name() {
        return "cost";
    }

    @Override
    public List<Result> run(Trial trial) throws IOException {
        NewLinks links = new NewLinks();
        return Stream.of(
                        personalTaps(PersonalTaps.run(trial.folder())),
                        explain("campaign links", links.ofCampaign(), List.of(Charge.WRITE_UNIT)),
                        explain(
                                "single links",
                                links.single(),
                                List.of(Charge.API_REQUEST, Charge.INVOCATION, Charge.WRITE_UNIT)))
                .flatMap(rows -> rows)
                .toList();
    }

    /** No design avoids a request to CloudFront, to API Gateway and to Lambda, and an eventual read of the link. */
    private static Stream<Result> personalTaps(Bill each) {
        Bill million = each.times(1e6);
        double floor = 1e6
                * (Charge.EDGE_REQUEST.dollars()
                        + Charge.API_REQUEST.dollars()
                        + Charge.INVOCATION.dollars()
                        + Charge.READ_UNIT.dollars() / 2);
        return Stream.of(
                Result.of("A million personal taps", Prices.dollars(million.dollars()))
                        .beside("unavoidable: " + Prices.dollars(floor))
                        .against(Prices.dollars(PERSONAL_TAPS_TARGET), million.dollars() <= PERSONAL_TAPS_TARGET),
                Result.of("Each of them makes", Prices.byCharge(million)),
                Result.of(
                        "Those charges, by function",
                        Prices.shares(million, CostBenchmark::payer, Bill::dollars, "$%.3f")),
                Result.of("Storing them, a month", Prices.dollars(million.storageDollarsPerMonth())));
    }

    private static String payer(Bill.Line line) {
        return line.function().equals(Bill.NO_FUNCTION) ? "the edge" : line.function();
    }

    /** @param unavoidable the charges that one link must incur once, whatever the design */
    private static Stream<Result> explain(String what, Bill each, List<Charge> unavoidable) {
        Bill million = each.times(1e6);
        double floor = unavoidable.stream().mapToDouble(Charge::dollars).sum() * 1e6;
        return Stream.of(
                Result.of("A million " + what, Prices.dollars(million.dollars()))
                        .beside("unavoidable: " + Prices.dollars(floor)),
                Result.of("Each of them makes", Prices.byCharge(million)),
                Result.of("Storing them, a month", Prices.dollars(million.storageDollarsPerMonth())));
    }
}
