package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import waypost.core.http.Destination;
import waypost.core.link.Code;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;
import waypost.core.storage.Tokens;
import waypost.kit.bed.Charge;
import waypost.kit.bed.Conditions;
import waypost.kit.bed.FunctionConfig;
import waypost.kit.bed.QueueMapping;
import waypost.kit.bed.TestBed;
import waypost.management.access.ApiKey;
import waypost.management.access.ApiKeyRepository;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.job.FileOptions;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;
import waypost.management.job.JobView;
import waypost.management.job.LinkChange;
import waypost.management.job.LinkSelection;

/** However an edit is interrupted or repeated, each link changes once and the result has its earlier values. */
class EditJobTest {
    private static final LinkSelection ON_OLD_HOST =
            new LinkSelection(List.of(), null, null, "old.shop.example", null, null);
    private static final JobSpec MOVE = new JobSpec.Edit(
            ON_OLD_HOST,
            new LinkChange(
                    null,
                    null,
                    new LinkChange.Replacement("old.shop.example", "shop.example"),
                    null,
                    null,
                    List.of(),
                    List.of("moved"),
                    null),
            false);

    private final Shop shop = new Shop();
    private final AuditLog audit = new AuditLog(shop.backend.tables, shop.backend.clock);

    static IntStream seeds() {
        return IntStream.range(0, 15 * Integer.getInteger("waypost.fuzz", 1));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void killsOutagesAndCancellationLeaveTheResultAndTheLogTrue(int seed) {
        Random random = new Random(seed);
        store(30);
        Job job = shop.start(MOVE, "");
        JobWorker faulty = new FaultyBackend(shop.backend, (_, _, call) -> {
                    int fate = random.nextInt(90);
                    Object answer = fate == 0 ? null : call.get();
                    if (fate < 2) {
                        throw new StorageException("seeded outage");
                    } else if (fate == 2) {
                        throw new FaultyBackend.Killed();
                    }
                    return answer;
                })
                .worker(Shop.SMALL_CHUNKS);

        while (!shop.jobs.require(job.id()).isFinished()) {
            try {
                shop.step(faulty);
            } catch (FaultyBackend.Killed killed) {
                // Its message comes back after the visibility timeout.
            }
            shop.backend.clock.advance(Duration.ofMinutes(16));
            JobView now = shop.view(job.id());
            if (now.resumable()) {
                shop.control.resume(job.id());
            } else if (seed % 3 == 0 && now.processed() == 10) {
                shop.control.cancel(job.id(), "key");
            }
        }

        assertEachChangeIsListedOnce(job);
        assertThat(shop.view(job.id()).changed()).isBetween(seed % 3 == 0 ? 10L : 30L, 30L);
    }

    @Test
    void aChunkThatRunsTwiceAtOnceChangesEachLinkOnce() {
        store(10);
        Job job = shop.start(MOVE, "");
        shop.step(shop.worker);
        Queues.Message chunk = shop.backend
                .queues
                .receive(QueueName.SMALL_JOBS, 1, Duration.ZERO)
                .getFirst();
        AtomicInteger transactions = new AtomicInteger();
        JobWorker overtaken = new FaultyBackend(shop.backend, (method, _, call) -> {
                    if (method.equals("transact") && transactions.incrementAndGet() == 4) {
                        assertThat(shop.worker.handle(chunk)).isTrue();
                    }
                    return call.get();
                })
                .worker(Shop.SMALL_CHUNKS);

        assertThat(overtaken.handle(chunk)).isTrue();
        shop.drain(shop.worker);

        assertEachChangeIsListedOnce(job);
        assertThat(shop.view(job.id()).changed()).isEqualTo(10);
    }

    @Test
    void theRowsAfterItsKeyIsRevokedAreRefused() {
        store(20);
        ApiKeyRepository keys = new ApiKeyRepository(shop.backend.tables);
        Instant now = shop.backend.clock.instant();
        ApiKey key = ApiKey.mint(shop.brand.id(), "Leaked", Role.EDITOR, now).key();
        Job job = shop.control.create(
                Tokens.id("job"), shop.brand.id(), key.id(), Grant.of(Role.EDITOR), MOVE, FileOptions.DEFAULT);
        shop.step(shop.worker);
        shop.step(shop.worker);

        shop.backend.tables.write(keys.insert(key.ending(now, Duration.ZERO)));
        shop.drain(shop.worker);

        JobView view = shop.view(job.id());
        assertThat(List.of(view.changed(), view.failed())).containsExactly(10L, 10L);
        assertThat(view.errors().getFirst().error()).contains("was revoked, removed or expired before this row");
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aDamagedExportGivesErrorsAndNeverFailsAStep(int seed) {
        Random random = new Random(seed);
        store(8);
        StringBuilder file = new StringBuilder(shop.resultText(
                shop.run(new JobSpec.LinkExport(null, null, null), "").id()));
        List<String> junk =
                List.of(",", "\"", "\n", "{", "[\"", "-", "v1-", "é", "=", "null", "{}", "#N/A", "1/2/2030", "/");
        for (int i = 0; i < 12; i++) {
            int at = file.indexOf(",", random.nextInt(file.length())) + 1;
            file.insert(at, junk.get(random.nextInt(junk.size())));
        }

        JobView job = shop.run(new JobSpec.FileEdit(false, null, null, null), file.toString());

        assertThat(job.resumable()).isFalse();
        assertThat(shop.links().stream().filter(link -> link.version() > 1)).hasSize((int) job.changed());
    }

    @Test
    void thousandsOfLinksKeepToTheBudgetAndTheLastEntryFollowsThemAll() {
        int links = 3000;
        store(links);
        Job job = shop.start(MOVE, "");
        TestBed bed = new TestBed(shop.backend, Conditions.AWS);
        Instant start = shop.backend.clock.instant();
        QueueMapping workers = QueueMapping.start(
                bed,
                QueueName.JOBS,
                new FunctionConfig("bulk", 2048, Duration.ofMinutes(15)),
                bed.settings().bulkConcurrency(),
                () -> BulkWiring.worker(bed, Tuning.STANDARD)::handle);
        while (!shop.jobs.require(job.id()).isFinished() && workers.failures().isEmpty()) {
            bed.simulation().runFor(Duration.ofMillis(500));
        }
        long seconds = Duration.between(start, shop.backend.clock.instant()).toSeconds();

        assertThat(workers.failures()).isEmpty();
        assertThat(bed.bill().amount(Charge.THROTTLED)).isZero();
        // Each entry is in two indexes, and a partition of either takes 1,000 units a second.
        assertThat(bed.bill().on(TableName.CONTROL).amount(Charge.INDEX_WRITE_UNIT) / 2)
                .isBetween((double) links, 500.0 * (seconds + 2));
        assertEachChangeIsListedOnce(job);
        assertThat(audit.allOfBrand(shop.brand.id(), null).toList().getLast().action())
                .isEqualTo("job.finished");
    }

    private void assertEachChangeIsListedOnce(Job job) {
        List<Link> changed =
                shop.links().stream().filter(link -> link.version() > 1).toList();
        assertThat(changed).allMatch(link -> link.version() == 2);
        assertThat(audit.allOfBrand(shop.brand.id(), null)
                        .filter(entry -> job.id().equals(entry.jobId())))
                .hasSameSizeAs(changed);
        assertThat(shop.result(job.id(), "earlier_destination").stream()
                        .filter(url -> !url.isEmpty())
                        .sorted()
                        .toList())
                .isEqualTo(changed.stream()
                        .map(link ->
                                "https://old.shop.example/" + link.key().code().text())
                        .sorted()
                        .toList());
        assertThat(shop.view(job.id()).changed()).isEqualTo(changed.size());
        assertThat(shop.view(job.id()).failed()).isZero();
    }

    private void store(int links) {
        for (int i = 0; i < links; i++) {
            shop.backend.tables.put(Link.created(
                            new LinkKey(Shop.OWN_DOMAIN, new Code("link" + i)),
                            shop.brand.id(),
                            new Creation("ticket", shop.backend.clock.instant(), "key", null, null),
                            LinkSettings.to(new Destination("https://old.shop.example/link" + i)))
                    .toItem());
        }
    }
}
