package waypost.bulk.reminder;

import waypost.bulk.export.RecipientLists;
import waypost.bulk.recipient.PersonalLinks;
import waypost.bulk.sheet.Cells;
import waypost.bulk.step.PlannedRow;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.http.Problem;
import waypost.core.link.EffectiveRouting;
import waypost.core.link.LinkSettings;
import waypost.management.brand.Brand;
import waypost.management.job.JobPlan;
import waypost.management.job.RowResult;
import waypost.management.url.DestinationPolicy;

/** Says what link a person is to get in a reminder, or why none. */
record ReminderPlanner(
        Campaign first, Campaign reminder, ChangedLinks changed, Brand brand, DestinationPolicy destinations) {
    private static final String STOPPED = "this person's earlier link is stopped, so they get no reminder";

    /** {@code asked} and {@code got} are the person's newest row, before and after its job ran. */
    PlannedRow plan(long number, RecipientLists.Source source, PlannedRow asked, RowResult got) {
        PlannedRow row = PlannedRow.of(number, source.cells(got));
        String linkId = got.linkKey(first).id();
        if (changed.isStopped(linkId)) {
            return row.refused(STOPPED);
        }
        JobPlan.Layout layout = source.job.requirePlan().layout();
        LinkSettings settings = changed.settingsFor(linkId, PersonalLinks.settingsOf(reminder.id(), layout, asked));
        try {
            check(settings);
        } catch (Problem refusal) {
            return row.refused(Cells.excerpt(refusal.detail(), 400));
        }
        String variant = first.firstSplit() == null || settings.destination() != null
                ? null
                : got.variantIn(first, source.job).orElse(Shares.NO_VARIANT);
        return row.with(new PlannedRow.Person(
                variant, false, false, linkId, settings, PersonalLinks.segmentsOf(layout, got.cells())));
    }

    /** The brand's hosts, the blocks and the campaign's destinations may all have changed since the first link was made. */
    private void check(LinkSettings settings) {
        settings.destinations().forEach(own -> destinations.check(brand, "destination", own.url()));
        destinations.checkFilled("destination", new EffectiveRouting(settings, reminder.settings(), null));
    }
}
