package waypost.bulk;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import waypost.home.Home;
import waypost.job.ChunkMark;
import waypost.job.Job;
import waypost.job.JobFiles;
import waypost.job.Jobs;
import waypost.job.Outcome;
import waypost.job.Status;
import waypost.job.Tally;
import waypost.storage.Contention;
import waypost.storage.Item;
import waypost.storage.Write;

/** Runs one chunk and adds it to its job's tally, exactly once. */
final class ChunkStep {
    static final String CANCELLED = "the job was cancelled before this row";

    private final Home home;
    private final Jobs jobs;
    private final JobFiles files;

    ChunkStep(Home home) {
        this.home = home;
        this.jobs = new Jobs(home);
        this.files = new JobFiles(home.objects());
    }

    void run(Job job, int number, Work work) {
        if (job.status().phase() != Status.Phase.WORKING) {
            return;
        }
        ChunkMark wanted = new ChunkMark(number, job.status().cancelled(), false);
        boolean first = home.tables().write(new Write.PutIfAbsent(wanted.toItem(job.id())));
        ChunkMark mark = first ? wanted : markOf(job, number);
        if (!mark.done()) {
            Chunk chunk = new Chunk(job, number, files.readChunk(job, number, Planned.class), !first);
            Work.Done done = mark.skipped() ? skip(chunk) : work.run(chunk);
            files.writeOutcomes(job, number, done.outcomes());
            commit(job, mark, tally(done));
        }
        Job latest = jobs.require(job.id());
        if (latest.allChunksDone()) {
            jobs.sendPendingSteps(latest);
        }
    }

    private void commit(Job job, ChunkMark mark, Tally tally) {
        Item done = new ChunkMark(mark.chunk(), mark.skipped(), true).toItem(job.id());
        Write markDone = new Write.Replace(done, done.version() - 1);
        boolean counted = Contention.retry(() -> {
            Job old = jobs.require(job.id());
            if (old.isFinished() || markOf(job, mark.chunk()).done()) {
                return Optional.of(false);
            }
            Status moved = old.status().movedAt(home.clock().instant());
            return jobs.save(old.with(old.tally().plus(tally)).with(moved), List.of(markDone))
                    .map(_ -> true);
        });
        if (counted) {
            home.metrics().count("JobLinksCreated", tally.created());
        }
    }

    private ChunkMark markOf(Job job, int number) {
        return home.tables()
                .get(ChunkMark.storageKey(job.id(), number))
                .orElseThrow()
                .read(ChunkMark.class);
    }

    private static Work.Done skip(Chunk chunk) {
        return new Work.Done(
                chunk.rows().stream()
                        .map(row -> row.outcome(null, requireNonNullElse(row.error(), CANCELLED)))
                        .toList(),
                0);
    }

    private static Tally tally(Work.Done done) {
        List<Tally.RowError> errors = new ArrayList<>();
        for (Outcome outcome : done.outcomes()) {
            if (outcome.error() != null && !outcome.error().equals(CANCELLED)) {
                errors.add(new Tally.RowError(outcome.row(), outcome.error()));
            }
        }
        return new Tally(1, done.outcomes().size(), done.created(), errors.size(), errors);
    }
}
