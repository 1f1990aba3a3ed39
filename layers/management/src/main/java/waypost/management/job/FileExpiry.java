package waypost.management.job;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.core.http.Problem;
import waypost.core.storage.Page;
import waypost.core.storage.PageRequest;
import waypost.core.storage.Queues;
import waypost.core.storage.Stored;
import waypost.core.storage.Task;
import waypost.management.campaign.CampaignRepository;

/** Deletes jobs' files, on request or when their time is up. Links and manifests stay. */
public final class FileExpiry {
    public static final String TASK = "expire-files";
    /** The code of the failure of a job that was stuck when its files were deleted. */
    static final String ABANDONED = "abandoned";

    private static final Duration AFTER_CAMPAIGN = Duration.ofDays(30);
    /** For every other job, from when it last moved. */
    public static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

    /** By then its upload address has expired and its last step has ended, so no file can reappear. */
    private static final Duration SETTLED_AFTER = Duration.ofDays(1);

    private static final Logger LOG = LoggerFactory.getLogger(FileExpiry.class);

    /** The task's body. Without a job, it reviews all that are due, from the cursor on. */
    public record Request(
            @JsonProperty("jobId") @Nullable String jobId,
            @JsonProperty("cursor") @Nullable String cursor) implements Stored {
        public Request(@Nullable String jobId) {
            this(jobId, null);
        }
    }

    private final JobRepository jobs;
    private final JobFiles files;
    private final JobControl control;
    private final CampaignRepository campaigns;
    private final Queues queues;
    private final Clock clock;

    public FileExpiry(
            JobRepository jobs,
            JobFiles files,
            JobControl control,
            CampaignRepository campaigns,
            Queues queues,
            Clock clock) {
        this.jobs = jobs;
        this.files = files;
        this.control = control;
        this.campaigns = campaigns;
        this.queues = queues;
        this.clock = clock;
    }

    /** The files are gone when this returns, and the task sees to it if this fails. See also {@link LateFiles}. */
    public Job deleteOnRequest(String id, String keyId) {
        Job job = markDeleted(id, keyId);
        Task.of(TASK, new Request(id)).forBrand(job.brandId()).sendTo(queues);
        if (job.wasAbandoned()) {
            control.windUp(job);
        }
        files.deleteAll(job, jobs.isInputAwaited(job));
        // Its dry runs hold the same list. They stay if no links came of it, so that they can be run again.
        if (job.spec().makesLinks() && job.progress().linked() > 0) {
            deleteDryRuns(job, keyId);
        }
        return job;
    }

    private void deleteDryRuns(Job run, String keyId) {
        for (String id = run.input().dryRunId(); id != null; ) {
            id = deleteOnRequest(id, keyId).input().dryRunId();
        }
    }

    /** Reviews one job, and gives the request for those that remain. */
    public Optional<Request> step(Request request) {
        if (request.jobId() != null) {
            review(request.jobId());
            return Optional.empty();
        }
        Page<Job> due = jobs.dueForReview(clock.instant(), new PageRequest(1, request.cursor()));
        due.items().forEach(this::reviewOrHandOver);
        return Optional.ofNullable(due.nextCursor()).map(cursor -> new Request(null, cursor));
    }

    /** A job that keeps failing would be the first of every run, and hold up the files of all brands. */
    private void reviewOrHandOver(Job job) {
        try {
            review(job.id());
        } catch (RuntimeException e) {
            LOG.warn("The files of {} could not be reviewed, and get a task of their own", job.id(), e);
            Task.of(TASK, new Request(job.id())).forBrand(job.brandId()).sendTo(queues);
        }
    }

    private void review(String id) {
        Instant now = clock.instant();
        Job job = jobs.require(id);
        Instant due = dueAt(job);
        if (job.files().deletedAt() == null && due.isAfter(now)) {
            // A campaign's expiry can be brought forward, so look again well within the 30 days.
            reviewAt(id, Collections.min(List.of(due, now.plus(DEFAULT_RETENTION))));
        } else if (job.status().isUnderWay()) {
            LOG.warn("Cancelling {}, which has been stuck for a week", id);
            control.cancel(id, TASK);
        } else {
            Job deleted = markDeleted(id, TASK);
            boolean awaited = jobs.isInputAwaited(deleted);
            files.deleteAll(deleted, awaited);
            Instant settled = (awaited ? now : requireNonNull(deleted.files().deletedAt())).plus(SETTLED_AFTER);
            reviewAt(id, now.isBefore(settled) ? settled : null);
        }
    }

    private Instant dueAt(Job job) {
        if (job.spec() instanceof JobSpec.ForCampaign spec
                && job.isFinished()
                && spec.makesLinks()
                && job.progress().linked() > 0) {
            return campaigns
                    .find(spec.campaignId())
                    .map(campaign -> campaign.settings().expiresAt())
                    .map(expiry -> expiry.plus(AFTER_CAMPAIGN))
                    .orElse(Instant.MAX);
        }
        return job.status().since().plus(DEFAULT_RETENTION);
    }

    private Job markDeleted(String id, String keyId) {
        Instant now = clock.instant();
        return jobs.change(id, keyId, "job.files_deleted", old -> {
            if (old.status().stateAt(now) == JobStatus.State.RUNNING) {
                throw Problem.conflict(
                        "job_running", "The job still needs its files. Let it finish, or cancel it first.");
            } else if (old.status().isUnderWay() && old.mayHaveUnlistedKeys()) {
                throw Problem.conflict(
                        "job_running",
                        "The job needs its files to list the links that it has begun, which later files would reuse. Resume or cancel it first.");
            } else if (old.files().deletedAt() != null) {
                return old;
            }
            JobStatus ended =
                    old.isFinished() ? old.status() : old.status().asCancelled().in(JobStatus.Phase.FINISHED, now);
            return old.with(old.status().isUnderWay() ? ended.failing(abandoned(old), now) : ended)
                    .with(new Job.Retention(now, now));
        });
    }

    private static JobStatus.Failure abandoned(Job stuck) {
        String detail = "The job was stuck when its files were deleted, so it cannot go on.";
        if (stuck.spec().makesLinks() && stuck.plan() != null) {
            detail += stuck.allChunksDone()
                    ? " The links that it made stay."
                    : " The links that it made stay. Those of the rows that it was working on may be in no list or count.";
        } else if (stuck.spec().writesLinks() && stuck.plan() != null) {
            detail += " The changes that it made stay, and the audit log has them.";
        }
        return new JobStatus.Failure(ABANDONED, detail);
    }

    private void reviewAt(String id, @Nullable Instant time) {
        jobs.update(id, old -> old.with(new Job.Retention(time, old.files().deletedAt())));
    }
}
