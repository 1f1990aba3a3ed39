package waypost.housekeeping.report;

import java.time.Duration;
import java.time.Instant;
import waypost.clicks.warehouse.ClickAnswer;
import waypost.clicks.warehouse.ClickQuestion;
import waypost.clicks.warehouse.WarehouseQuestion;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.snapshot.Snapshots;

/** The task that answers a filtered report, in one query. */
public final class ClickQuery {
    /** How far the clocks of two functions may differ. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(5);

    private final QuestionRunner runner;
    private final Snapshots snapshots;
    private final LinkSourceFinder sources;
    private final Warehouse warehouse;

    public ClickQuery(QuestionRunner runner, Snapshots snapshots, LinkSourceFinder sources, Warehouse warehouse) {
        this.runner = runner;
        this.snapshots = snapshots;
        this.sources = sources;
        this.warehouse = warehouse;
    }

    public void run(WarehouseQuestion asked) {
        ClickQuestion question = asked.arguments().unpack(ClickQuestion.class);
        runner.run(
                question.followsEdits() ? withSnapshot(asked, question.brandId()) : asked,
                ClickQuestion.class,
                this::answer);
    }

    /** Whoever has just tagged a link expects to find its clicks under that tag. */
    private WarehouseQuestion withSnapshot(WarehouseQuestion asked, String brandId) {
        Instant copied = snapshots.catchUp(brandId).orElse(Instant.EPOCH);
        return copied.plus(CLOCK_SKEW).isBefore(asked.asOf()) ? asked.onlyUpTo(copied) : asked;
    }

    private ClickAnswer answer(ClickQuestion question) {
        ClickSql sql = new ClickSql(question, sources.of(question));
        return sql.script().read(warehouse, new ClickSums(sql)::of);
    }
}
