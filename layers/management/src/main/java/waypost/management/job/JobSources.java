package waypost.management.job;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import waypost.core.http.Problem;
import waypost.management.text.Plural;

/** Says why an export of who tapped, or a reminder, cannot have the rows of some of a campaign's files. */
public final class JobSources {
    private JobSources() {}

    /** Refuses if there are files and none has its rows. */
    public static void requireAny(List<Job> withLinks) {
        if (!withLinks.isEmpty() && withLinks.stream().noneMatch(Job::hasResult)) {
            Job job = withLinks.getLast();
            throw Problem.conflict(
                    job.isFinished() ? "files_deleted" : "job_running", "There are no rows to read: " + why(job) + ".");
        }
    }

    public static JobPlan.Note missing(Job job) {
        long people = job.progress().created() + job.progress().reused();
        return new JobPlan.Note(
                "rows_missing",
                (job.plan() != null && job.plan().layout().peopleOrNone().key() != null
                                ? "People who are in no other file are missing: "
                                : "Some people are missing: ")
                        + why(job) + "."
                        + (job.files().deletedAt() != null ? " It had " + Plural.of(people, "recipient") + "." : ""));
    }

    private static String why(Job job) {
        return "the file%s of %s (UTC) %s"
                .formatted(
                        job.options().fileName() == null
                                ? ""
                                : " “" + job.options().fileName() + "”",
                        LocalDate.ofInstant(job.createdAt(), ZoneOffset.UTC),
                        job.files().deletedAt() != null ? "was deleted" : "was not ready");
    }
}
