package waypost.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.campaign.Campaign;
import waypost.home.Home;
import waypost.http.Problem;
import waypost.task.Task;

/** Deletes jobs' files, on request or when their time is up. Links and manifests stay. */
public final class FileExpiry {
    public static final String TASK = "expire-files";
    public static final Duration AFTER_CAMPAIGN = Duration.ofDays(30);
    /** For every other job, from when it last moved. */
    public static final Duration SHORT_STAY = Duration.ofDays(7);

    /** By then its upload address has expired and its last step has ended, so no file can reappear. */
    private static final Duration SETTLED_AFTER = Duration.ofDays(1);

    private static final Duration TIME_BUDGET = Duration.ofMinutes(3);
    private static final Logger LOG = LoggerFactory.getLogger(FileExpiry.class);

    /** The task's body. Without a job, it reviews all that are due. */
    public record Sweep(@Nullable String jobId) {}

    private final Home home;
    private final Jobs jobs;
    private final JobFiles files;

    public FileExpiry(Home home) {
        this.home = home;
        this.jobs = new Jobs(home);
        this.files = new JobFiles(home.objects());
    }

    /** The upload and the result go at once, and the chunks, which may be thousands, in the background. */
    public Job deleteOnRequest(String id, String keyId) {
        Job job = markDeleted(id, keyId);
        files.deleteUploadAndResult(job);
        Task.of(TASK, new Sweep(id)).sendTo(home.queues(), Duration.ZERO);
        return job;
    }

    public void run(Sweep sweep) {
        if (sweep.jobId() != null) {
            review(sweep.jobId());
            return;
        }
        // What is left over stays due, so the next sweep takes it.
        Instant start = home.clock().instant();
        home.tables()
                .queryAll(Job.dueForReview(start))
                .takeWhile(_ -> home.clock().instant().isBefore(start.plus(TIME_BUDGET)))
                .forEach(item -> review(item.read(Job.class).id()));
    }

    private void review(String id) {
        Instant now = home.clock().instant();
        Job job = jobs.require(id);
        Instant due = dueAt(job);
        if (job.files().deletedAt() == null && due.isAfter(now)) {
            // A campaign's expiry can be brought forward, so look again well within the 30 days.
            reviewAt(id, Collections.min(List.of(due, now.plus(SHORT_STAY))));
        } else if (job.status().isUnderWay()) {
            LOG.warn("Cancelling {}, which has been stuck for a week", id);
            new JobControl(home).cancel(id, TASK);
        } else {
            Instant settled =
                    requireNonNull(markDeleted(id, TASK).files().deletedAt()).plus(SETTLED_AFTER);
            files.deleteAll(job);
            reviewAt(id, now.isBefore(settled) ? settled : null);
        }
    }

    private Instant dueAt(Job job) {
        if (job.order() instanceof Order.Recipients order
                && job.isFinished()
                && job.tally().created() > 0) {
            return home.tables()
                    .get(Campaign.storageKey(order.campaignId()))
                    .map(item -> item.read(Campaign.class).plan().expiresAt())
                    .map(expiry -> expiry.plus(AFTER_CAMPAIGN))
                    .orElse(Instant.MAX);
        }
        return job.status().since().plus(SHORT_STAY);
    }

    private Job markDeleted(String id, String keyId) {
        Instant now = home.clock().instant();
        return jobs.change(id, keyId, "job.files_deleted", old -> {
            if (old.status().isUnderWay()) {
                throw Problem.conflict(
                        "job_running", "The job still needs its files. Let it finish, or cancel it first.");
            } else if (old.files().deletedAt() != null) {
                return old;
            }
            Status ended =
                    old.isFinished() ? old.status() : old.status().asCancelled().in(Status.Phase.FINISHED, now);
            return old.with(ended).with(new Job.Retention(now, now));
        });
    }

    private void reviewAt(String id, @Nullable Instant time) {
        jobs.update(id, old -> old.with(new Job.Retention(time, old.files().deletedAt())));
    }
}
