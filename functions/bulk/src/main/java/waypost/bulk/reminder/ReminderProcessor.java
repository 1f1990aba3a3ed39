package waypost.bulk.reminder;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import waypost.bulk.export.RecipientLists;
import waypost.bulk.export.RecipientLists.Position;
import waypost.bulk.export.RowQueries;
import waypost.bulk.recipient.PersonalLinks;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.core.campaign.Campaign;
import waypost.core.storage.PageRequest;
import waypost.management.brand.BrandRepository;
import waypost.management.campaign.CampaignRepository;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSources;
import waypost.management.job.RowResult;
import waypost.management.link.LinkRepository;
import waypost.management.url.DestinationPolicy;

/**
 * Lists the people in the first send's files who have tapped in no send, each with the values, variant and segments that
 * they have. {@link PersonalLinks} then makes their links, as for a file.
 */
public final class ReminderProcessor implements RowProcessor.Paged<Position> {
    private static final PageRequest SOME_LINKS = new PageRequest(100, null);

    private final RecipientLists lists;
    private final RowQueries queries;
    private final PersonalLinks personalLinks;
    private final CampaignRepository campaigns;
    private final JobRepository jobs;
    private final JobFiles files;
    private final LinkRepository links;
    private final BrandRepository brands;
    private final DestinationPolicy destinations;

    public ReminderProcessor(
            RecipientLists lists,
            RowQueries queries,
            PersonalLinks personalLinks,
            CampaignRepository campaigns,
            JobRepository jobs,
            JobFiles files,
            LinkRepository links,
            BrandRepository brands,
            DestinationPolicy destinations) {
        this.lists = lists;
        this.queries = queries;
        this.personalLinks = personalLinks;
        this.campaigns = campaigns;
        this.jobs = jobs;
        this.files = files;
        this.links = links;
        this.brands = brands;
        // A host that a first link leads to was looked up then, and has been swept since.
        this.destinations = destinations.withoutHostLookups();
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
        if (links.lists().personalOf(reminder.firstId(), SOME_LINKS).items().stream()
                .anyMatch(link -> link.creation().jobId() == null)) {
            notes.add(
                    new JobPlan.Note(
                            "rows_missing",
                            "Links that were added to the campaign one at a time are in no file, so their people get no reminder."));
        }
        JobSources.repeats(reminder, last.jobIds().stream().map(jobs::require).toList())
                .ifPresent(notes::add);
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
                new JobPlan.People(null, Map.of(), hasVariants, false, null, null));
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
        ChangedLinks changed = ChangedLinks.read(links, sends);
        ReminderPlanner planner =
                new ReminderPlanner(first, reminder, changed, brands.require(first.brandId()), destinations);

        for (int chunk = source.firstChunk; chunk < source.endChunk; chunk++) {
            List<PlannedRow> asked = files.readChunk(source.job, chunk, PlannedRow.class);
            List<RowResult> got = files.readResults(source.job, chunk);
            for (int i = 0; i < got.size(); i++) {
                if (source.lists(got.get(i))
                        && !tapped.get(Math.toIntExact(got.get(i).row()))) {
                    // Numbered as the result will show it, below its header.
                    rows.accept(planner.plan(count.incrementAndGet() + 1, source, asked.get(i), got.get(i)));
                }
            }
        }
    }
}
