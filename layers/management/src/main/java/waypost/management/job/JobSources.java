package waypost.management.job;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.management.text.Plural;

/** Says why an export of who tapped, or a reminder, cannot have each of a campaign's people once. */
public final class JobSources {
    /** How many missing files get a warning each. */
    public static final int MAX_NAMED = 5;

    private static final JobPlan.Note REPEATS = new JobPlan.Note(
            "repeated_people",
            "The campaign has no key column, so each row counts as a person. Anyone who is in two rows or two files is reminded for each"
                    + " link that they have not tapped. If a file's links were never sent, delete that file first.");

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
        boolean keyed = job.plan() != null && job.plan().layout().peopleOrNone().key() != null;
        long people = job.progress().linked();
        String size = job.files().deletedAt() != null ? " It had " + Plural.of(people, "recipient") + "." : "";
        return new JobPlan.Note(
                "rows_missing",
                keyed
                        ? "A file is missing: " + why(job) + "." + size
                                + " Those who are also in another file have their row from there, without this file's corrections. The others are left out."
                        : "Some people are missing: " + why(job) + "." + size);
    }

    /** Says where a reminder cannot tell that two rows are one person. */
    public static Optional<JobPlan.Note> repeats(Campaign campaign, List<Job> withRows) {
        boolean mayRepeat = withRows.size() > 1
                || withRows.stream()
                        .anyMatch(job -> job.requirePlan().layout().findings().containsKey(Finding.REPEATED_ROW));
        return Optional.of(REPEATS).filter(_ -> mayRepeat && campaign.settings().keyColumn() == null);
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
