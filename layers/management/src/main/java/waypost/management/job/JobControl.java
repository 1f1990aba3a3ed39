package waypost.management.job;

import java.time.Clock;
import java.time.Instant;
import waypost.core.campaign.CodeSeed;
import waypost.core.http.Problem;
import waypost.core.storage.Tokens;
import waypost.management.link.WordFilter;

/** What a job's owner can ask of it. Each call can be repeated, as it must be after a 503. */
public final class JobControl {
    private final JobRepository jobs;
    private final JobFiles files;
    private final JobMessages messages;
    private final Clock clock;

    public JobControl(JobRepository jobs, JobFiles files, JobMessages messages, Clock clock) {
        this.jobs = jobs;
        this.files = files;
        this.messages = messages;
        this.clock = clock;
    }

    /** A job with a file waits for it; an export starts at once. */
    public Job create(String id, String brandId, String keyId, JobSpec spec) {
        Instant now = clock.instant();
        Job job = jobs.add(new Job(
                id,
                brandId,
                keyId,
                spec,
                new CodeSeed(Tokens.random(32), WordFilter.VERSION),
                now,
                new JobStatus(
                        spec instanceof JobSpec.FromFile ? JobStatus.Phase.WAITING : JobStatus.Phase.READING,
                        false,
                        null,
                        now),
                null,
                JobProgress.NONE,
                new Job.Retention(now.plus(FileExpiry.DEFAULT_RETENTION), null),
                1));
        return sendReading(job);
    }

    public Job start(String id, String keyId) {
        Job job = jobs.change(id, keyId, "job.started", old -> {
            if (old.isFinished() && old.plan() == null) {
                throw finished();
            } else if (old.status().phase() != JobStatus.Phase.WAITING) {
                return old;
            } else if (files.uploadSize(old).isEmpty()) {
                throw Problem.conflict("no_upload", "PUT the file to the job's uploadUrl, then start the job.");
            }
            return old.with(old.status().in(JobStatus.Phase.READING, clock.instant()));
        });
        return sendReading(job);
    }

    /** Links that exist stay. A job that may have made some ends only once its result lists them. */
    public Job cancel(String id, String keyId) {
        Job job = jobs.change(id, keyId, "job.cancelled", old -> {
            if (old.isFinished() && !old.status().cancelled()) {
                throw finished();
            } else if (old.status().cancelled() || old.allChunksDone()) {
                return old;
            }
            JobStatus cancelled = old.status().asCancelled();
            boolean mayHaveLinks = old.plan() != null && old.spec().makesLinks();
            return old.with(mayHaveLinks ? cancelled : cancelled.in(JobStatus.Phase.FINISHED, clock.instant()));
        });
        if (job.isFinished()) {
            messages.announce(job);
            return job;
        }
        return requeueIfStuck(job);
    }

    /** Queues again every step that a stuck job has not done. */
    public Job resume(String id) {
        Job job = jobs.require(id);
        if (!job.status().isUnderWay()) {
            throw Problem.conflict("not_resumable", "Only a job that has started and not finished can be resumed.");
        }
        return requeueIfStuck(job);
    }

    private Job requeueIfStuck(Job job) {
        if (job.status().failureAt(clock.instant()).isEmpty()) {
            return job;
        }
        // Sent first: should it fail, the job still says that it needs resuming.
        messages.sendPendingSteps(job);
        return jobs.update(
                job.id(),
                old -> old.isFinished()
                        ? old
                        : old.with(old.status().in(old.status().phase(), clock.instant())));
    }

    private Job sendReading(Job job) {
        if (job.status().phase() == JobStatus.Phase.READING) {
            messages.sendReading(
                    job,
                    job.spec() instanceof JobSpec.FromFile
                            ? files.uploadSize(job).orElse(0L)
                            : Long.MAX_VALUE);
        }
        return job;
    }

    private static Problem finished() {
        return Problem.conflict("job_finished", "The job has finished. Create another.");
    }
}
