package waypost.bulk.step;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import waypost.core.backend.Backend;
import waypost.core.storage.Contention;
import waypost.core.storage.Item;
import waypost.core.storage.Write;
import waypost.management.job.ChunkStatus;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobProgress;
import waypost.management.job.JobRepository;
import waypost.management.job.JobStatus;
import waypost.management.job.RowResult;

/** Runs one chunk and adds it to its job's tally, exactly once. */
public final class ChunkStep {
    public static final String CANCELLED = "the job was cancelled before this row";

    private final Backend backend;
    private final JobRepository jobs;
    private final JobFiles files;

    public ChunkStep(Backend backend) {
        this.backend = backend;
        this.jobs = new JobRepository(backend);
        this.files = new JobFiles(backend.objects());
    }

    public void run(Job job, int number, RowProcessor processor) {
        if (job.status().phase() != JobStatus.Phase.WORKING) {
            return;
        }
        ChunkStatus wanted = new ChunkStatus(number, job.status().cancelled(), false);
        boolean first = backend.tables().write(new Write.PutIfAbsent(wanted.toItem(job.id())));
        ChunkStatus status = first ? wanted : statusOf(job, number);
        if (!status.done()) {
            Chunk chunk = new Chunk(job, number, files.readChunk(job, number, PlannedRow.class), !first);
            RowProcessor.Done done = status.skipped() ? skip(chunk) : processor.run(chunk);
            files.writeResults(job, number, done.results());
            commit(job, status, progressOf(done));
        }
        Job latest = jobs.require(job.id());
        if (latest.allChunksDone()) {
            jobs.sendPendingSteps(latest);
        }
    }

    private void commit(Job job, ChunkStatus status, JobProgress progress) {
        Item done = new ChunkStatus(status.chunk(), status.skipped(), true).toItem(job.id());
        Write markDone = new Write.Replace(done, done.version() - 1);
        boolean counted = Contention.retry(() -> {
            Job old = jobs.require(job.id());
            if (old.isFinished() || statusOf(job, status.chunk()).done()) {
                return Optional.of(false);
            }
            JobStatus moved = old.status().movedAt(backend.clock().instant());
            return jobs.save(old.with(old.progress().plus(progress)).with(moved), List.of(markDone))
                    .map(_ -> true);
        });
        if (counted) {
            backend.metrics().count("JobLinksCreated", progress.created());
        }
    }

    private ChunkStatus statusOf(Job job, int number) {
        return backend.tables()
                .get(ChunkStatus.storageKey(job.id(), number))
                .orElseThrow()
                .read(ChunkStatus.class);
    }

    private static RowProcessor.Done skip(Chunk chunk) {
        return new RowProcessor.Done(
                chunk.rows().stream()
                        .map(row -> row.result(null, requireNonNullElse(row.error(), CANCELLED)))
                        .toList(),
                0);
    }

    private static JobProgress progressOf(RowProcessor.Done done) {
        List<JobProgress.RowError> errors = new ArrayList<>();
        for (RowResult result : done.results()) {
            if (result.error() != null && !result.error().equals(CANCELLED)) {
                errors.add(new JobProgress.RowError(result.row(), result.error()));
            }
        }
        return new JobProgress(1, done.results().size(), done.created(), errors.size(), errors);
    }
}
