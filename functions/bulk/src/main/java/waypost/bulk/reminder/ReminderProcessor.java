package waypost.bulk.reminder;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import waypost.bulk.export.RecipientLists;
import waypost.bulk.export.RecipientLists.Position;
import waypost.bulk.export.RowQueries;
import waypost.bulk.recipient.PersonalLinks;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.Shares;
import waypost.core.link.LinkSettings;
import waypost.core.storage.PageRequest;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.RowResult;
import waypost.management.link.LinkRepository;

/**
 * Lists the people in the first send's files who have tapped in no send, each with the values, variant and segments that
 * they have. {@link PersonalLinks} then makes their links, as for a file.
 */
public final class ReminderProcessor implements RowProcessor.Paged<Position> {
    private static final String STOPPED =
            "this person's earlier link is stopped, or has left the campaign, so they get no reminder";
    private static final PageRequest SOME_LINKS = new PageRequest(100, null);

    private final RecipientLists lists;
    private final RowQueries queries;
    private final PersonalLinks personalLinks;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;
    private final JobFiles files;
    private final LinkRepository links;

    public ReminderProcessor(
            RecipientLists lists,
            RowQueries queries,
            PersonalLinks personalLinks,
            CampaignRepository campaigns,
            JobRepository jobs,
            JobFiles files,
            LinkRepository links) {
        this.lists = lists;
        this.queries = queries;
        this.personalLinks = personalLinks;
        this.campaigns = campaigns;
        this.jobs = jobs;
        this.files = files;
        this.links = links;
    }

    @Override
    public Class<Position> positionType() {
        return Position.class;
    }

    @Override
    public Position start(Job job) {
        return lists.start(personalLinks.campaignOf(job).firstId(), null, List.of());
    }

    @Override
    public Optional<Position> readPage(Job job, Position from, Consumer<PlannedRow> rows) {
        AtomicLong count = new AtomicLong(from.rows());
        return lists.readNext(from, source -> read(personalLinks.campaignOf(job), source, count, rows))
                .map(next -> next.withRows(count.get()));
    }

    @Override
    public JobPlan.Layout layout(Job job, Position last) {
        Campaign reminder = personalLinks.campaignOf(job);
        List<JobPlan.Note> notes = new ArrayList<>(lists.notes(last));
        if (links.personalOf(reminder.firstId(), SOME_LINKS).items().stream()
                .anyMatch(link -> link.creation().jobId() == null)) {
            notes.add(
                    new JobPlan.Note(
                            "rows_missing",
                            "Links that were added to the campaign one at a time are in no file, so their people get no reminder."));
        }
        if (last.rows() == 0) {
            notes.add(new JobPlan.Note(
                    "nobody_to_remind", "Everyone in the files has tapped, so there is nobody to remind."));
        }
        boolean hasVariants = !reminder.settings().effectiveRouting().split().isEmpty();
        return new JobPlan.Layout(
                last.header(),
                null,
                Map.of(),
                personalLinks.typicalUrl(reminder).length(),
                null,
                Map.of(),
                Map.of(),
                notes,
                new JobPlan.People(null, Map.of(), hasVariants, false, null));
    }

    @Override
    public Done run(Chunk chunk) {
        return personalLinks.settle(chunk);
    }

    private void read(Campaign reminder, RecipientLists.Source source, AtomicLong count, Consumer<PlannedRow> rows) {
        List<Campaign> sends = campaigns.sendsOf(reminder);
        Campaign first = sends.getFirst();
        List<Job> reminders = sends.stream()
                .filter(send -> send.follows() != null && !send.id().equals(reminder.id()))
                .flatMap(send -> jobs.withLinks(send.id()))
                .toList();
        BitSet tapped = queries.tappedInAnySend(source.job, source.since, reminders);
        ChangedLinks changed =
                ChangedLinks.read(links, first, Stream.concat(jobs.withLinks(first.id()), reminders.stream()));
        JobPlan.Layout layout = source.job.requirePlan().layout();

        for (int chunk = 0; chunk < source.job.requirePlan().chunks(); chunk++) {
            List<PlannedRow> planned = files.readChunk(source.job, chunk, PlannedRow.class);
            List<RowResult> results = files.readResults(source.job, chunk);
            for (int i = 0; i < results.size(); i++) {
                RowResult row = results.get(i);
                if (!source.lists(row) || tapped.get(Math.toIntExact(row.row()))) {
                    continue;
                }
                String linkId = source.linkKey(row, first).id();
                // As the result will show it, below its header.
                PlannedRow next = PlannedRow.of(count.incrementAndGet() + 1, source.cells(row));
                LinkSettings settings =
                        changed.settingsFor(linkId, PersonalLinks.settingsOf(reminder.id(), layout, planned.get(i)));
                String variant =
                        source.variant(row, first).orElse(first.firstSplit() == null ? null : Shares.NO_VARIANT);
                rows.accept(
                        changed.isStopped(linkId)
                                ? next.refused(STOPPED)
                                : next.with(new PlannedRow.Person(
                                        variant,
                                        false,
                                        linkId,
                                        settings,
                                        PersonalLinks.segmentsOf(layout, row.cells()))));
            }
        }
    }
}
