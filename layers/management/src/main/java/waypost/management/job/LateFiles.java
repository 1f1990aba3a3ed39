package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import waypost.core.storage.Stored;

/**
 * Removes what is stored for a job after its files were deleted: by a step that was still running, or through an upload
 * address that has not expired. Deletion marks the job and then lists its files, and a writer stores its file and then
 * looks for the mark, so one of the two always removes it.
 */
public final class LateFiles {
    /** Sent on AWS for each upload that arrives, since a presigned address cannot be withdrawn. */
    public static final String TASK = "check-upload";

    /** The task's body. */
    public record Upload(@JsonProperty("key") String key) implements Stored {}

    private final JobRepository jobs;
    private final JobFiles files;

    public LateFiles(JobRepository jobs, JobFiles files) {
        this.jobs = jobs;
        this.files = files;
    }

    /** Whether the key is that of a file of a job whose files were deleted. */
    public boolean isLate(String key) {
        return JobFiles.jobIdOf(key).flatMap(this::withDeletedFiles).isPresent();
    }

    /** To call once an upload is stored. True if it was removed. */
    public boolean afterUpload(Upload upload) {
        return JobFiles.jobIdOf(upload.key()).map(this::afterWriting).orElse(false);
    }

    /** To call once any of a job's files may have been stored. True if they were removed. */
    public boolean afterWriting(String jobId) {
        Optional<Job> job = withDeletedFiles(jobId);
        job.ifPresent(deleted -> files.deleteAll(deleted, jobs.isInputAwaited(deleted)));
        return job.isPresent();
    }

    private Optional<Job> withDeletedFiles(String jobId) {
        return jobs.find(jobId).filter(job -> job.files().deletedAt() != null);
    }
}
