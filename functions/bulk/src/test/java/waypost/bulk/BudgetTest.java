package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import waypost.core.storage.QueueName;
import waypost.core.storage.TableName;
import waypost.kit.bed.Bill;
import waypost.kit.bed.Charge;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.FunctionConfig;
import waypost.kit.bed.QueueMapping;
import waypost.kit.bed.TestBed;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;

/** Jobs on the test bed, with as many workers as the template allows. Chunks are small, so that all of them are busy. */
class BudgetTest {
    private static final FunctionConfig BULK = new FunctionConfig("bulk", 2048, Duration.ofMinutes(15));
    private static final Tuning TUNING = new Tuning(1000, Tuning.STANDARD.codes(), Tuning.STANDARD.firstPause(), 400);
    private static final int ROWS = 16_000;

    private final Shop shop = new Shop();

    private record Run(double seconds, Bill bill) {}

    @Test
    void aJobAndItsExportKeepToTheirBudgetsAndAreNeverThrottled() {
        Run job = run(shop.start(shop.recipients(Shop.TEMPLATE), Shop.customers(ROWS)), Conditions.AWS);
        Run export = run(shop.start(new JobSpec.LinkExport(null, null, null), ""), Conditions.AWS);

        // Each run may spend one second's budget at once.
        assertThat(job.bill().amount(Charge.WRITE_UNIT)).isBetween((double) ROWS, 3000 * (job.seconds() + 1));
        assertThat(export.bill().amount(Charge.READ_UNIT)).isBetween((double) ROWS, 3000 * (export.seconds() + 1));
        assertThat(job.bill().plus(export.bill()).amount(Charge.THROTTLED)).isZero();
    }

    @Test
    void aWarmerTableAndMoreWorkersMakeAJobFaster() {
        JobSpec spec = shop.recipients(Shop.TEMPLATE);
        Run usual = run(shop.start(spec, Shop.customers(ROWS)), Conditions.AWS.withoutLimits());
        shop.backend.variables.putAll(Map.of("LINKS_WARM_WRITES", "40000", "BULK_CONCURRENCY", "16"));
        Run raised = run(shop.start(spec, Shop.customers(ROWS)), Conditions.AWS.withoutLimits());

        double quickestOnDefaultBudget = ROWS / 3000.0 - 1;
        assertThat(usual.seconds()).isGreaterThan(quickestOnDefaultBudget);
        assertThat(raised.seconds()).isLessThan(quickestOnDefaultBudget);
    }

    @Test
    void anImportWhoseFallbacksShareAHostDoesNotFillThatHostsPartition() {
        String file = IntStream.range(0, 8000)
                .mapToObj(
                        i -> "code%d,https://shop.example/%d,\"{\"\"fallback\"\":\"\"https://shop.example/over\"\"}\"\n"
                                .formatted(i, i))
                .collect(Collectors.joining("", "code,destination,routing\n", ""));

        Run imported =
                run(shop.start(new JobSpec.Import(Shop.OWN_DOMAIN, false, null, null, null), file), Conditions.AWS);

        assertThat(imported.bill().amount(Charge.INDEX_WRITE_UNIT)).isGreaterThan(8000);
        assertThat(imported.bill().amount(Charge.THROTTLED)).isZero();
    }

    /** Gives the job's use of the links table. */
    private Run run(Job job, Conditions conditions) {
        TestBed bed = new TestBed(shop.backend, conditions);
        Instant start = shop.backend.clock.instant();
        QueueMapping workers = QueueMapping.start(
                bed,
                QueueName.JOBS,
                BULK,
                bed.settings().bulkConcurrency(),
                () -> BulkWiring.worker(bed, TUNING)::handle);
        while (!shop.jobs.require(job.id()).isFinished() && workers.failures().isEmpty()) {
            bed.simulation().runFor(Duration.ofMillis(100));
        }
        Duration took = Duration.between(start, shop.backend.clock.instant());
        assertThat(workers.failures()).isEmpty();
        assertThat(shop.jobs.require(job.id()).status().failure()).isNull();
        return new Run(took.toMillis() / 1000.0, bed.bill().on(TableName.LINKS));
    }
}
