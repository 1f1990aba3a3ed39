package waypost.bulk.importing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import waypost.bulk.importing.ImportedLinks.Outcome;
import waypost.bulk.linkfile.FileDates;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.UploadReader;
import waypost.bulk.upload.UploadService;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.management.brand.RateLimiter;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;
import waypost.management.url.ShortUrls;

/** Moves links in from another shortener, under their own codes. */
public final class ImportProcessor implements RowProcessor.Whole {
    private static final String ID_DROPPED = "another link has the external id, so this one arrives without it";

    private final UploadService uploads;
    private final ImportedLinks links;
    private final VerifiedDomains verifiedDomains;
    private final RateLimiter rates;
    private final ShortUrls shortUrls;

    public ImportProcessor(
            UploadService uploads,
            ImportedLinks links,
            VerifiedDomains verifiedDomains,
            RateLimiter rates,
            ShortUrls shortUrls) {
        this.uploads = uploads;
        this.links = links;
        this.verifiedDomains = verifiedDomains;
        this.rates = rates;
        this.shortUrls = shortUrls;
    }

    @Override
    public JobPlan.Layout read(Job job, Consumer<PlannedRow> rows) {
        JobSpec.Import spec = (JobSpec.Import) job.spec();
        try (UploadReader upload = uploads.open(job)) {
            Sheet sheet = upload.sheet(LinkColumn::isHeader);
            ImportHeader header = ImportHeader.of(sheet);
            FileDates dates = new FileDates(
                    upload.brand.timeZone(),
                    spec.dateOrder(),
                    header.positions(),
                    () -> upload.sheet(LinkColumn::isHeader));
            ImportKeys keys = new ImportKeys(verifiedDomains, upload.brand, spec.domain());
            ImportPlanner planner = new ImportPlanner(job, upload, header, dates, keys);
            UnusedColumns unused = new UnusedColumns(header);
            upload.planRows(
                    sheet,
                    row -> {
                        unused.see(row.cells());
                        return planner.plan(row);
                    },
                    rows);
            keys.generated.charge(rates, upload.brand);
            Map<Finding, Long> findings = new EnumMap<>(Finding.class);
            findings.putAll(sheet.findings());
            findings.putAll(planner.findings());
            return new JobPlan.Layout(
                    sheet.columns(),
                    sheet.description() + dates.description(),
                    Map.of(),
                    null,
                    null,
                    findings,
                    ImportUses.of(header.positions(), spec),
                    unused.notes(),
                    null);
        }
    }

    @Override
    public Done run(Chunk chunk) {
        Map<LinkKey, Outcome> outcomes = links.settle(chunk);
        List<RowResult> results = chunk.rows().stream()
                .map(row -> result(chunk.job(), row, outcomes))
                .toList();
        int made = (int) outcomes.values().stream()
                .filter(Outcome.Made.class::isInstance)
                .count();
        long idsDropped = results.stream().filter(row -> row.warning() != null).count();
        boolean real = chunk.job().spec().makesLinks();
        return new Done(
                results,
                real ? made : 0,
                0,
                idsDropped == 0 ? Map.of() : Map.of(Finding.EXTERNAL_ID_DROPPED, idsDropped),
                real ? 0 : made);
    }

    private RowResult result(Job job, PlannedRow row, Map<LinkKey, Outcome> outcomes) {
        List<Link> made = new ArrayList<>();
        List<String> errors = new ArrayList<>(Stream.ofNullable(row.error()).toList());
        for (Link link : row.links()) {
            switch (requireNonNull(outcomes.get(ImportedLinks.nameOf(link)))) {
                case Outcome.Made(Link stored) -> made.add(stored);
                case Outcome.Refused(String error) -> errors.add(error);
            }
        }
        boolean idDropped = errors.isEmpty()
                && job.requirePlan().layout().externalIdColumn().stream()
                        .anyMatch(column -> !row.cells().get(column).isEmpty())
                && made.stream().allMatch(link -> link.settings().externalId() == null);
        List<String> urls = made.stream()
                .filter(_ -> job.spec().makesLinks())
                .map(link -> shortUrls.of(link.key(), link.settings().sender()))
                .toList();
        return new RowResult(
                row.row(),
                row.cells(),
                urls.isEmpty() ? null : String.join(" ", urls),
                errors.isEmpty() ? null : String.join("; ", errors),
                null,
                idDropped ? ID_DROPPED : null,
                null);
    }
}
