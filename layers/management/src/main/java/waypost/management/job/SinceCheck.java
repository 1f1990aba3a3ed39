package waypost.management.job;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import waypost.core.campaign.Campaign;

/** Says what has happened to a campaign since a dry run read its file. The dry run says it, and so does the job that runs it. */
public final class SinceCheck {
    public static final JobPlan.Note HAS_LINKS = new JobPlan.Note(
            "campaign_has_links",
            "The campaign has links already, and no key column. Anyone who was in an earlier file gets a second link, and is"
                    + " counted twice. To correct a file, start a campaign with a key column; to write again, send a reminder.");

    private static final JobPlan.Note CHANGED = new JobPlan.Note(
            "campaign_changed",
            "The campaign's destinations, key or segments have changed since the file was checked, so its links may not be as the check showed.");

    private SinceCheck() {}

    public static List<JobPlan.Note> notes(Job dryRun, Campaign campaign, BooleanSupplier hasLinks) {
        JobPlan.People then = dryRun.requirePlan().layout().peopleOrNone();
        List<JobPlan.Note> notes = new ArrayList<>();
        if (then.readWith() != null && !then.readWith().equals(JobPlan.People.digestOf(campaign))) {
            notes.add(CHANGED);
        }
        if (!then.mayReuse() && campaign.settings().keyColumn() == null && hasLinks.getAsBoolean()) {
            notes.add(HAS_LINKS);
        }
        return notes;
    }
}
