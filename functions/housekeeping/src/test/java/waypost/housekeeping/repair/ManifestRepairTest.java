package waypost.housekeeping.repair;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import waypost.core.json.Json;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Tokens;
import waypost.housekeeping.SnapshotWiring;
import waypost.kit.MemoryBackend;
import waypost.management.access.Grant;
import waypost.management.access.Role;
import waypost.management.audit.AuditLog;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.job.FileOptions;
import waypost.management.job.JobControl;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus.Phase;
import waypost.management.job.JobStep;
import waypost.management.job.RepositoryWiring;

class ManifestRepairTest {
    private static final JobSpec IMPORT = new JobSpec.Import(null, false, null, null, null);

    private final MemoryBackend backend = new MemoryBackend();
    private final JobRepository jobs = new JobRepository(backend.tables, new AuditLog(backend.tables, backend.clock));
    private final JobControl control =
            new JobControl(jobs, new JobFiles(backend.objects), new JobMessages(jobs, backend.queues), backend.clock);
    private final ManifestRepair repair = new SnapshotWiring(new RepositoryWiring(backend)).manifestRepair(5);

    @BeforeEach
    void admitBrands() {
        for (String id : List.of("brd_2", "brd_1")) {
            backend.tables.write(new BrandRepository(backend.tables)
                    .insert(new Brand(
                            id,
                            "Shop",
                            List.of("*"),
                            List.of(),
                            ZoneOffset.UTC,
                            null,
                            1000,
                            null,
                            null,
                            Instant.EPOCH)));
        }
    }

    @Test
    void eachPartOfEachImportIsQueuedOnceAPageAtATime() {
        List<JobStep> wanted = new ArrayList<>();
        for (int i = 0; i < 26; i++) {
            wanted.addAll(repairsOf(job(i == 0 ? "brd_2" : "brd_1", IMPORT, Phase.FINISHED)));
        }

        List<List<JobStep>> runs = IntStream.range(0, 5).mapToObj(_ -> run()).toList();

        assertThat(runs).map(List::size).containsExactly(20, 20, 10, 2, 0);
        assertThat(runs.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(wanted);
    }

    @Test
    void campaignsDryRunsAndLaterImportsAreLeftAlone() {
        job("brd_1", new JobSpec.Recipients("cmp_1", false, null, null, null), Phase.FINISHED);
        job("brd_1", new JobSpec.Import(null, true, null, null, null), Phase.FINISHED);
        assertThat(run()).isEmpty();

        job("brd_2", IMPORT, Phase.FINISHED);

        assertThat(run()).isEmpty();
    }

    @Test
    void aRunningImportIsWaitedForButNotOneThatBeganLater() {
        String running = job("brd_1", IMPORT, Phase.WORKING);
        assertThat(run()).isEmpty();

        job("brd_1", IMPORT, Phase.WORKING);
        jobs.update(running, job -> job.with(job.status().in(Phase.FINISHED, backend.clock.instant())));

        assertThat(run()).containsExactlyInAnyOrderElementsOf(repairsOf(running));
    }

    /** Stores a job of two chunks, and gives its id. */
    private String job(String brandId, JobSpec spec, Phase phase) {
        backend.clock.advance(Duration.ofSeconds(1));
        String id = control.create(Tokens.id("job"), brandId, "key", Grant.of(Role.EDITOR), spec, FileOptions.DEFAULT)
                .id();
        jobs.update(
                id,
                job -> job.with(new JobPlan("folder", 2, 2, 2, JobPlan.Layout.of(List.of(), null), List.of()))
                        .with(job.status().in(phase, backend.clock.instant())));
        return id;
    }

    private static List<JobStep> repairsOf(String jobId) {
        return List.of(new JobStep(jobId, JobStep.Kind.REPAIR, 0), new JobStep(jobId, JobStep.Kind.REPAIR, 1));
    }

    private List<JobStep> run() {
        repair.advance();
        List<JobStep> steps = new ArrayList<>();
        while (!backend.queues.pending(QueueName.JOBS).isEmpty()) {
            for (Queues.Message message : backend.queues.receive(QueueName.JOBS, 10, Duration.ofMinutes(1))) {
                steps.add(Json.read(message.body(), JobStep.class));
                backend.queues.acknowledge(QueueName.JOBS, message);
            }
        }
        return steps;
    }
}
