package waypost.management.job;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import waypost.core.campaign.CodeSeed;
import waypost.core.http.Problem;
import waypost.core.storage.Contention;
import waypost.core.storage.Tokens;
import waypost.management.access.Grant;
import waypost.management.link.WordFilter;

/** What a job's owner can ask of it. Each call can be repeated, as it must be after a 503. */
public final class JobControl {
    static final JobPlan.Note ACCESS_LOST = new JobPlan.Note(
            "access_lost",
            "The job was stopped, because the key or member that asked for it no longer has the access that it needs.");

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

    /** A job with a file waits for it; any other starts at once. */
    public Job create(String id, String brandId, String keyId, Grant grant, JobSpec spec, FileOptions options) {
        return sendReading(jobs.add(fresh(id, brandId, keyId, grant, spec, options, JobInput.UPLOAD)));
    }

    /** The job that makes, or made, a dry run's links. One that came to nothing leaves the way free for another. */
    public Optional<Job> runOf(Job dryRun) {
        return Optional.ofNullable(dryRun.input().runId()).map(jobs::require).filter(run -> !run.cameToNothing());
    }

    /**
     * Starts a job on a dry run's file. The dry run's item changes in the same transaction, so of two calls only one
     * makes links, and its files cannot be deleted unawares.
     */
    public Job startFrom(String dryRunId, String id, String keyId, Grant grant, JobSpec spec, FileOptions options) {
        return sendReading(Contention.retry(() -> {
            Job dryRun = jobs.require(dryRunId);
            Optional<Job> earlier = jobs.find(id)
                    .or(() -> spec.writesLinks() ? runOf(dryRun) : recheckOf(dryRun, grant, spec, options));
            if (earlier.isPresent()) {
                return earlier;
            }
            requireCheckedFile(dryRun);
            JobInput input = dryRun.input();
            return jobs.addFrom(
                    dryRun.with(spec.writesLinks() ? input.withRun(id) : input.withRecheck(id)),
                    fresh(id, dryRun.brandId(), keyId, grant, spec, options, JobInput.from(dryRunId)));
        }));
    }

    /** One that has not begun to read will see the campaign as it is now, so a second with its options would say the same. */
    private Optional<Job> recheckOf(Job dryRun, Grant grant, JobSpec spec, FileOptions options) {
        return Optional.ofNullable(dryRun.input().recheckId())
                .map(jobs::require)
                .filter(Job::needsCopy)
                .filter(recheck -> recheck.grantOrWhole().isWhole() ? grant.isWhole() : grant.equals(recheck.grant()))
                .filter(recheck ->
                        recheck.spec().equals(spec) && recheck.options().equals(options));
    }

    private void requireCheckedFile(Job dryRun) {
        if (dryRun.files().deletedAt() != null) {
            throw Problem.conflict("files_deleted", "The dry run's files have been deleted. Start another.");
        }
        if (dryRun.spec() instanceof JobSpec.FromFile) {
            files.requireAsChecked(dryRun);
        }
    }

    private Job fresh(
            String id, String brandId, String keyId, Grant grant, JobSpec spec, FileOptions options, JobInput input) {
        Instant now = clock.instant();
        boolean waits = spec instanceof JobSpec.FromFile && input.dryRunId() == null;
        return new Job(
                id,
                brandId,
                keyId,
                grant,
                spec,
                new CodeSeed(Tokens.random(32), WordFilter.VERSION),
                now,
                new JobStatus(waits ? JobStatus.Phase.WAITING : JobStatus.Phase.READING, false, null, now),
                null,
                JobProgress.NONE,
                new Job.Retention(now.plus(FileExpiry.DEFAULT_RETENTION), null),
                options,
                input,
                null,
                1);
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
            return cancelled(old);
        });
        if (job.isFinished()) {
            messages.announce(job);
            return job;
        }
        return requeueIfStuck(job);
    }

    /** Fails a job that is reading, and cancels the rest of any other, because its asker may no longer do the work. */
    public Job stopForLostAccess(String id) {
        Job job = jobs.change(id, "system", "job.cancelled", old -> {
            if (!old.status().isUnderWay() || old.status().cancelled() || old.allChunksDone()) {
                return old;
            } else if (old.plan() != null) {
                return cancelled(old).with(old.requirePlan().withNote(ACCESS_LOST));
            }
            Instant now = clock.instant();
            JobStatus.Failure failure = new JobStatus.Failure(ACCESS_LOST.code(), ACCESS_LOST.detail());
            return old.with(old.status().in(JobStatus.Phase.FINISHED, now).failing(failure, now));
        });
        if (job.isFinished()) {
            messages.announce(job);
        }
        return job;
    }

    private Job cancelled(Job job) {
        JobStatus cancelled = job.status().asCancelled();
        boolean mayHaveLinks = job.plan() != null && job.spec().writesLinks();
        return job.with(mayHaveLinks ? cancelled : cancelled.in(JobStatus.Phase.FINISHED, clock.instant()));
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

    /** Has a worker give back the quota of a job that was ended for it, and announce the end. */
    void windUp(Job abandoned) {
        messages.sendLastStep(abandoned);
    }

    /** Safe to repeat, for a caller who may have lost an answer. */
    public Job sendReading(Job job) {
        if (job.status().phase() == JobStatus.Phase.READING) {
            String dryRunId = job.input().dryRunId();
            Job holder = dryRunId != null && job.needsCopy() ? jobs.require(dryRunId) : job;
            messages.sendReading(
                    job,
                    job.spec() instanceof JobSpec.FromFile
                            ? files.uploadSize(holder).orElse(0L)
                            : namesItsLinks(job) ? 0 : Long.MAX_VALUE);
        }
        return job;
    }

    private static boolean namesItsLinks(Job job) {
        return job.spec() instanceof JobSpec.Edit edit && !edit.where().codes().isEmpty();
    }

    private static Problem finished() {
        return Problem.conflict("job_finished", "The job has finished. Create another.");
    }
}
