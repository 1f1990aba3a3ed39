package waypost.bulk.recipient;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import waypost.bulk.sheet.Columns;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.UploadReader;
import waypost.bulk.upload.UploadService;
import waypost.core.campaign.Campaign;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.SinceCheck;

/** Reads a campaign's file, and has {@link PersonalLinks} give each row its link. */
public final class RecipientProcessor implements RowProcessor.Whole {

    private final UploadService uploads;
    private final JobRepository jobs;
    private final PersonalLinks links;
    private final KnownKeys knownKeys;

    public RecipientProcessor(UploadService uploads, JobRepository jobs, PersonalLinks links, KnownKeys knownKeys) {
        this.uploads = uploads;
        this.jobs = jobs;
        this.links = links;
        this.knownKeys = knownKeys;
    }

    @Override
    public JobPlan.Layout read(Job job, Consumer<PlannedRow> rows) {
        JobSpec.Recipients spec = (JobSpec.Recipients) job.spec();
        Campaign campaign = links.campaignOf(job);
        boolean hasLinks =
                jobs.withLinks(campaign.id()).anyMatch(other -> !other.id().equals(job.id()));
        try (UploadReader upload = uploads.open(job)) {
            Sheet sheet = upload.sheet(cells -> RecipientColumns.isHeader(campaign, cells));
            RecipientColumns columns = RecipientColumns.of(campaign, sheet);
            if (columns.destination().isEmpty()) {
                // The brand's hosts, or the blocks, may have changed since the templates were written.
                campaign.settings()
                        .templates()
                        .forEach(template ->
                                upload.destinations.checkTemplate(upload.brand, "destination", template.url()));
            }

            String link = links.typicalUrl(campaign);
            Optional<SmsMeter> sms = Optional.ofNullable(spec.message())
                    .map(text -> new SmsMeter(text, link, new Columns(sheet.columns())));
            Optional<KeyProposal> proposal = KeyProposal.of(sheet)
                    .filter(_ -> spec.dryRun() && columns.key().isEmpty());
            RecipientPlanner planner = new RecipientPlanner(campaign, columns, upload);
            upload.planRows(sheet, planner::check, row -> {
                if (row.error() == null) {
                    sms.ifPresent(meter -> meter.add(row.cells()));
                    proposal.ifPresent(candidate -> candidate.add(row.cells()));
                }
                rows.accept(row.error() == null ? planner.admit(row) : row);
            });

            Map<Finding, Long> findings = new HashMap<>(planner.findings());
            findings.putAll(sheet.findings());
            List<JobPlan.Note> notes = new ArrayList<>(columns.notes(campaign, sheet));
            sms.flatMap(SmsMeter::note).ifPresent(notes::add);
            proposal.flatMap(candidate -> candidate.note(findings.getOrDefault(Finding.REPEATED_ROW, 0L)))
                    .ifPresent(notes::add);
            if (spec.dryRun() && hasLinks && columns.key().isEmpty()) {
                notes.add(SinceCheck.HAS_LINKS);
            } else if (!spec.dryRun() && job.input().dryRunId() != null) {
                notes.addAll(SinceCheck.notes(jobs.require(job.input().dryRunId()), campaign, () -> hasLinks));
            }
            return new JobPlan.Layout(
                    sheet.columns(),
                    sheet.description(),
                    columns.placeholders(),
                    link.length(),
                    sms.map(SmsMeter::estimate).orElse(null),
                    findings,
                    columns.uses(sms.map(SmsMeter::columns).orElse(List.of())),
                    notes,
                    new JobPlan.People(
                            columns.key().isPresent() ? columns.key().getAsInt() : null,
                            columns.segments(),
                            !campaign.settings().effectiveRouting().split().isEmpty(),
                            hasLinks,
                            proposal.filter(_ -> !hasLinks)
                                    .flatMap(KeyProposal::name)
                                    .orElse(null),
                            JobPlan.People.digestOf(campaign)));
        }
    }

    @Override
    public long newLinks(Job read) {
        return read.requirePlan().links() - knownKeys.countIn(read, links.campaignOf(read));
    }

    @Override
    public Done run(Chunk chunk) {
        return links.settle(chunk);
    }
}
