package waypost.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.bulk.recipient.RowCodes;
import waypost.bulk.step.ChunkStep;
import waypost.core.campaign.CodeSeed;
import waypost.core.domain.Domain;
import waypost.core.http.Destination;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.storage.Bucket;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.StorageException;
import waypost.core.storage.Write;
import waypost.kit.Interceptor;
import waypost.management.job.FileExpiry;
import waypost.management.job.Job;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobView;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRow;
import waypost.management.link.WordFilter;

/** However a job is interrupted or repeated, each row ends with one code and the result lists every link. */
class FaultsTest {
    private static final int ROWS = 60;
    /** So few that most rows lose a first choice to a stranger, another job or their own job. */
    private static final Tuning CROWDED = new Tuning(10, 200, Duration.ZERO, 2);

    private final Shop shop = new Shop();
    private final JobSpec.Recipients spec = shop.recipients(Shop.TEMPLATE);

    static IntStream seeds() {
        return IntStream.range(0, 40 * Integer.getInteger("waypost.fuzz", 1));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void killsOutagesAndRepeatsLoseNothing(int seed) {
        Random random = new Random(seed);
        List<Link> strangers = strangers();
        Job job = shop.start(spec, Shop.customers(ROWS));

        runThroughFaults(random, List.of(job), seed % 3 == 0);

        shop.assertOneLinkForEachRowThatHasOne(job.id(), ROWS);
        assertThat(shop.links()).containsAll(strangers);
        if (shop.view(job.id()).state() != JobStatus.State.CANCELLED) {
            assertThat(shop.view(job.id()).created()).isEqualTo(ROWS);
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void eachKeyEndsWithOneCodeThroughKillsOutagesAndRepeats(int seed) {
        Random random = new Random(seed);
        List<Link> strangers = strangers();
        List<Job> jobs = startKeyedJobs(random);

        runThroughFaults(random, jobs, seed % 3 == 0);

        assertOneLinkForEachKey(jobs);
        assertThat(shop.links()).containsAll(strangers);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void anImportKeepsEachSpellingAndExternalIdThroughKillsOutagesAndRepeats(int seed) {
        JobSpec.Import moving = new JobSpec.Import(Shop.OWN_DOMAIN, false, null, null, null);
        shop.run(moving, "code,url,external_id\nold,https://shop.example/old,id-3\n");
        List<String> codes = IntStream.range(0, 24)
                .mapToObj(row -> (row < 12 ? "Summer-Sale-" : "summer-sale-") + row % 12)
                .toList();
        Job job = shop.start(
                moving,
                IntStream.range(0, codes.size())
                        .mapToObj(row -> "%s,https://shop.example/%d,id-%<d,print\n".formatted(codes.get(row), row))
                        .collect(Collectors.joining("", "code,url,external_id,tags\n", "")));

        runThroughFaults(new Random(seed), List.of(job), false);

        assertThat(shop.links())
                .filteredOn(link -> job.id().equals(link.creation().jobId()))
                .map(link -> link.key().code() + " " + link.settings().destination() + " "
                        + link.settings().externalId())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, codes.size())
                        .mapToObj(row ->
                                codes.get(row) + " https://shop.example/" + row + (row == 3 ? " null" : " id-" + row))
                        .toList());
        assertThat(shop.view(job.id()).created()).isEqualTo(codes.size());
        assertThat(shop.result(job.id(), "warning"))
                .filteredOn(warning -> !warning.isEmpty())
                .hasSize(1);
    }

    @Test
    void keyedJobsThatRunAtOnceAgree() throws Exception {
        List<Link> strangers = strangers();
        List<Job> jobs = startKeyedJobs(new Random(1));

        runEachStepTwiceAtOnce();

        assertOneLinkForEachKey(jobs);
        assertThat(shop.links()).containsAll(strangers);
    }

    @Test
    void chunksThatRunTwiceAtOnceAgree() throws Exception {
        List<Link> strangers = strangers();
        List<Job> jobs = List.of(shop.start(spec, Shop.customers(ROWS)), shop.start(spec, Shop.customers(ROWS)));

        runEachStepTwiceAtOnce();

        jobs.forEach(job -> shop.assertOneLinkForEachRowThatHasOne(job.id(), ROWS));
        assertThat(shop.links()).hasSize(strangers.size() + 2 * ROWS).containsAll(strangers);
    }

    @Test
    void aStuckKeyedJobKeepsItsFilesUntilItsLinksAreListed() {
        Job job = shop.start(shop.keyedRecipients(Shop.TEMPLATE, "phone"), Shop.customers(ROWS));
        shop.drain(withoutThirdManifest().worker(Shop.SMALL_CHUNKS));
        FileExpiry expiry = new FileExpiry(
                shop.jobs, shop.files, shop.control, shop.campaigns, shop.backend.queues, shop.backend.clock);

        assertThatThrownBy(() -> expiry.deleteOnRequest(job.id(), "key")).hasMessageContaining("Resume or cancel");
        shop.control.cancel(job.id(), "key");
        shop.drain(shop.worker);

        assertOneLinkForEachKey(List.of(job));
        assertThat(expiry.deleteOnRequest(job.id(), "key").hasResult()).isFalse();
    }

    @Test
    void aFullCodeSpaceIsARowsErrorAndOverwritesNothing() {
        Job job = shop.start(spec, Shop.customers(ROWS));
        shop.drain(BulkWiring.worker(shop.backend, new Tuning(10, 5, Duration.ZERO, 2)));

        shop.assertOneLinkForEachRowThatHasOne(job.id(), ROWS);
        assertThat(shop.view(job.id()).failed()).isEqualTo(ROWS - 5);
    }

    @Test
    void aTableThatTakesOneWriteAtATimeOnlySlowsTheJob() {
        Job job = shop.start(spec, Shop.customers(ROWS));
        FaultyBackend throttled = new FaultyBackend(shop.backend, (method, arguments, call) -> {
            if (method.equals("writeEach") && arguments[0] instanceof List<?> writes && writes.size() > 1) {
                shop.backend.tables.write((Write) writes.getFirst());
                throw new StorageException("throttled");
            }
            return call.get();
        });
        shop.drain(throttled.worker(Shop.SMALL_CHUNKS));

        shop.assertOneLinkForEachRowThatHasOne(job.id(), ROWS);
        assertThat(shop.view(job.id()).created()).isEqualTo(ROWS);
        assertThat(throttled.metrics.value("JobStepFailures")).isZero();
    }

    @Test
    void aChunkThatKeepsFailingIsADeadLetterUntilTheJobIsResumed() {
        Job job = shop.start(spec, Shop.customers(ROWS));
        FaultyBackend broken = withoutThirdManifest();
        shop.drain(broken.worker(Shop.SMALL_CHUNKS));

        JobView stuck = shop.view(job.id());
        assertThat(shop.backend.queues.deadLetters(QueueName.JOBS)).isOne();
        assertThat(broken.metrics.value("JobsStalled")).isOne();
        assertThat(stuck.state()).isEqualTo(JobStatus.State.FAILED);
        assertThat(stuck.problem().code()).isEqualTo("dead_letter");
        assertThat(stuck.created()).isEqualTo(ROWS - 10);

        // The chunk's links exist already, so its rows must not be judged by the new rule.
        shop.allow(List.of("elsewhere.example"), null);
        assertThat(resumed(job)).isTrue();
        assertThat(shop.pendingSteps()).hasSize(1);
        shop.drain(shop.worker);

        assertThat(shop.view(job.id()).state()).isEqualTo(JobStatus.State.DONE);
        shop.assertOneLinkForEachRowThatHasOne(job.id(), ROWS);
    }

    @Test
    void cancellingAStuckJobStillListsTheLinksThatItBegan() {
        Job job = shop.start(spec, Shop.customers(ROWS));
        JobWorker broken = withoutThirdManifest().worker(Shop.SMALL_CHUNKS);
        IntStream.range(0, 4).forEach(_ -> shop.step(broken));
        shop.control.cancel(job.id(), "key");
        shop.drain(shop.worker);

        assertThat(shop.view(job.id()).state()).isEqualTo(JobStatus.State.CANCELLED);
        assertThat(shop.result(job.id(), "error").subList(30, ROWS)).containsOnly(ChunkStep.CANCELLED);
        assertThat(shop.links()).hasSize(30);
        shop.assertOneLinkForEachRowThatHasOne(job.id(), ROWS);
    }

    @ParameterizedTest(name = "keyed: {0}")
    @ValueSource(booleans = {false, true})
    void eachLinkIsOneWrite(boolean keyed) {
        AtomicInteger writes = new AtomicInteger();
        JobSpec file = keyed ? shop.keyedRecipients(Shop.TEMPLATE, "phone") : spec;
        shop.start(file, Shop.customers(ROWS));
        if (keyed) {
            // The same people again cost reads alone.
            shop.start(file, Shop.customers(ROWS));
        }
        shop.drain(new FaultyBackend(shop.backend, (method, arguments, call) -> {
                    writes.addAndGet(method.equals("writeEach") ? ((List<?>) arguments[0]).size() : 0);
                    return call.get();
                })
                .worker(Shop.SMALL_CHUNKS));

        assertThat(writes).hasValue(ROWS);
        assertThat(shop.links())
                .hasSize(ROWS)
                .allMatch(link -> link.toItem().indexes().isEmpty());
    }

    private void runEachStepTwiceAtOnce() throws Exception {
        // Each link is written alone, with the other threads let in between.
        JobWorker worker = new FaultyBackend(
                        shop.backend,
                        (method, arguments, call) -> !method.equals("writeEach")
                                ? call.get()
                                : ((List<?>) arguments[0])
                                        .stream()
                                                .map(write -> {
                                                    LockSupport.parkNanos(1000);
                                                    return shop.backend.tables.write((Write) write);
                                                })
                                                .toList())
                .worker(CROWDED);

        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            while (!shop.pendingSteps().isEmpty()) {
                QueueName queue =
                        shop.backend.queues.pending(QueueName.JOBS).isEmpty() ? QueueName.SMALL_JOBS : QueueName.JOBS;
                List<Queues.Message> due = shop.backend.queues.receive(queue, 4, Duration.ZERO);
                List<Callable<Boolean>> twice = new ArrayList<>();
                due.forEach(message -> twice.addAll(Collections.nCopies(2, () -> worker.handle(message))));
                for (Future<Boolean> run : threads.invokeAll(twice)) {
                    assertThat(run.get()).isTrue();
                }
                due.forEach(message -> shop.backend.queues.acknowledge(queue, message));
            }
        }
    }

    private void runThroughFaults(Random random, List<Job> jobs, boolean cancelsTheFirst) {
        FaultyBackend faulty = new FaultyBackend(shop.backend, seededFaults(random));
        int cancelAfter = cancelsTheFirst ? 2 + random.nextInt(5) : -1;
        for (int chunksTried = 0;
                !shop.pendingSteps().isEmpty() || jobs.stream().anyMatch(this::resumed); ) {
            List<String> pending = shop.pendingSteps();
            if (random.nextInt(5) == 0) {
                shop.backend.queues.send(QueueName.JOBS, pending.get(random.nextInt(pending.size())));
            }
            try {
                shop.step(faulty.worker(CROWDED));
            } catch (FaultyBackend.Killed killed) {
                // Its message comes back after the visibility timeout.
            }
            shop.backend.clock.advance(Duration.ofMinutes(3));
            if (shop.view(jobs.getFirst().id()).stage() == JobView.Stage.WORKING && ++chunksTried == cancelAfter) {
                shop.control.cancel(jobs.getFirst().id(), "key");
            }
        }
    }

    /** Files that overlap, in an order of their own, and that repeat some people. */
    private List<Job> startKeyedJobs(Random random) {
        JobSpec keyed = shop.keyedRecipients(Shop.TEMPLATE, "phone");
        return IntStream.range(0, 3)
                .mapToObj(_ -> random.ints(40, 0, ROWS)
                        .mapToObj(i -> "C%d,0987%07d\n".formatted(i, i))
                        .collect(Collectors.joining("", "customer_id,phone\n", "")))
                .map(file -> shop.start(keyed, file))
                .toList();
    }

    /** The results, the table, the manifests and the counts agree on one link for each key. */
    private void assertOneLinkForEachKey(List<Job> jobs) {
        Map<String, String> urls = new HashMap<>();
        for (Job job : jobs) {
            List<String> customers = shop.result(job.id(), "customer_id");
            List<String> listed = shop.result(job.id(), "short_url");
            for (int row = 0; row < listed.size(); row++) {
                String url = listed.get(row);
                if (!url.isEmpty()) {
                    assertThat(urls.computeIfAbsent(customers.get(row), _ -> url))
                            .isEqualTo(url);
                    assertThat(shop.destinationOf(url)).endsWith("=" + customers.get(row));
                }
            }
            JobView view = shop.view(job.id());
            assertThat(view.created() + view.reused())
                    .isEqualTo(listed.stream().filter(url -> !url.isEmpty()).count());
            assertThat(view.state() == JobStatus.State.CANCELLED || !listed.contains(""))
                    .isTrue();
        }
        List<LinkKey> links =
                urls.values().stream().map(url -> shop.link(url).key()).toList();
        assertThat(shop.links().stream()
                        .filter(link -> link.creation().jobId() != null)
                        .map(Link::key))
                .containsExactlyInAnyOrderElementsOf(links);
        Manifests manifests = new Manifests(shop.backend.objects);
        assertThat(jobs.stream()
                        .flatMap(job -> manifests.entries(shop.brand.id(), job.id()))
                        .map(LinkRow::key))
                .containsExactlyInAnyOrderElementsOf(links);
        assertThat(jobs.stream().mapToLong(job -> shop.view(job.id()).created()).sum())
                .isEqualTo(links.size());
    }

    private FaultyBackend withoutThirdManifest() {
        return new FaultyBackend(shop.backend, (method, arguments, call) -> {
            if (method.equals("write")
                    && arguments[0] == Bucket.WAREHOUSE
                    && arguments[1].toString().endsWith("2.json.gz")) {
                throw new StorageException("denied");
            }
            return call.get();
        });
    }

    /** What the owner does once the queue is empty: waits, and resumes the job if it says that it is stuck. */
    private boolean resumed(Job job) {
        shop.backend.clock.advance(Duration.ofHours(2));
        boolean stuck = shop.view(job.id()).resumable();
        if (stuck) {
            shop.control.resume(job.id());
        }
        return stuck;
    }

    /** Fails or dies before a call, after it, or part of the way through a batch. */
    private static Interceptor seededFaults(Random random) {
        return (method, arguments, call) -> {
            boolean batch = (method.equals("writeEach") || method.equals("send"))
                    && arguments[arguments.length / 2] instanceof List;
            if (random.nextInt(batch ? 4 : 25) > 0) {
                return call.get();
            }
            if (batch) {
                arguments[arguments.length / 2] = ((List<?>) arguments[arguments.length / 2])
                        .stream().filter(_ -> random.nextBoolean()).toList();
            }
            if (batch || random.nextBoolean()) {
                var _ = call.get();
            }
            if (random.nextBoolean()) {
                throw new FaultyBackend.Killed();
            }
            throw new StorageException("seeded outage");
        };
    }

    private List<Link> strangers() {
        RowCodes codes = new RowCodes(new CodeSeed("strangers", WordFilter.VERSION), CROWDED.codes());
        List<Link> links = codes.of(0)
                .distinct()
                .limit(40)
                .map(code -> Link.created(
                        new LinkKey(Domain.SHARED, code),
                        "brd_other",
                        new Creation("t" + code, Instant.EPOCH, "key", null, null),
                        LinkSettings.to(new Destination("https://other.example/"))))
                .toList();
        links.forEach(link -> shop.backend.tables.put(link.toItem()));
        return links;
    }
}
