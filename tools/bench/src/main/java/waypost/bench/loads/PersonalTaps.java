package waypost.bench.loads;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import waypost.core.storage.TableName;
import waypost.kit.bed.Bill;

/**
 * A send that is being tapped: one brand, one shard, and the first tap of each of a campaign's links. The bill covers the
 * edge, the redirect, both logs, and the counter until every link has its row. It leaves out what recurs by the hour or
 * the day: shards, the log's compaction and the close.
 */
final class PersonalTaps {
    private static final Duration LENGTH = Duration.ofMinutes(1);
    private static final Duration STEP = Duration.ofSeconds(10);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

    /** Late in a quarter hour, so that the bill has few idle runs of the counter. */
    private static final Instant START = QuarterHour.START.plus(Duration.ofMinutes(13));

    private final SimulatedStack stack;
    private final Origin origin;
    private long taps;
    private long linksLogged;

    private PersonalTaps(SimulatedStack stack, LoadShape shape) {
        this.stack = stack;
        this.origin = new Origin(stack.bed, shape);
    }

    /** The bill for one tap. */
    static Bill run(Path folder) throws IOException {
        LoadShape shape = LoadShape.send();
        try (SimulatedStack stack = new SimulatedStack(folder, shape, START)) {
            return new PersonalTaps(stack, shape).tapAndCount(new Traffic(shape, stack.population));
        }
    }

    private Bill tapAndCount(Traffic traffic) {
        stack.bed.simulation().join(stack.bed.simulation().start(() -> traffic.run(stack.bed, LENGTH, this::take)));
        stack.logs.deliverStandardLog();
        stack.runUntil("every link has its row", STEP, LONGEST_WAIT, () -> linkRows() == linksLogged);
        stack.checkNoFailure();
        Bill all = stack.bed.bill();
        return origin.billWithin(all)
                .plus(Work.ROLLUP.in(all))
                .plus(Work.COUNTER.in(all))
                .times(1.0 / taps)
                .plus(MonthlyBill.edge());
    }

    private void take(List<Tap> some) {
        origin.take(some);
        taps += some.size();
        some.forEach(tap -> linksLogged += Math.min(1, stack.logs.add(tap.logged())));
    }

    private long linkRows() {
        return stack.home.tables.items(TableName.COUNTS).stream()
                .filter(item -> item.key().partition().startsWith("live-quarter#link#"))
                .count();
    }
}
