package waypost.bulk.importing;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.bulk.linkfile.LinkColumn;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.Claim;
import waypost.bulk.upload.CodeClaims;
import waypost.bulk.upload.UploadReader;
import waypost.bulk.upload.UploadService;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.management.abuse.Rescreening;
import waypost.management.domain.VerifiedDomains;
import waypost.management.job.Finding;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.RowResult;
import waypost.management.link.LinkRepository;
import waypost.management.url.ShortUrls;

/** Moves links in from another shortener, under their own codes. A code that is taken stays as it is. */
public final class ImportProcessor implements RowProcessor.Whole {
    private final UploadService uploads;
    private final CodeClaims claims;
    private final LinkRepository links;
    private final VerifiedDomains verifiedDomains;
    private final Rescreening rescreening;
    private final ShortUrls shortUrls;

    public ImportProcessor(
            UploadService uploads,
            CodeClaims claims,
            LinkRepository links,
            VerifiedDomains verifiedDomains,
            Rescreening rescreening,
            ShortUrls shortUrls) {
        this.uploads = uploads;
        this.claims = claims;
        this.links = links;
        this.verifiedDomains = verifiedDomains;
        this.rescreening = rescreening;
        this.shortUrls = shortUrls;
    }

    @Override
    public JobPlan.Layout read(Job job, Consumer<PlannedRow> rows) {
        try (UploadReader upload = uploads.open(job)) {
            Sheet sheet = upload.sheet(LinkColumn::isHeader);
            Map<LinkColumn, Integer> positions = LinkColumn.locate(sheet.columns());
            sheet.followLinks(requireNonNull(positions.get(LinkColumn.DESTINATION)));
            ImportPlanner planner = new ImportPlanner(verifiedDomains, job, upload, sheet.columns(), positions);
            upload.planRows(sheet, planner::plan, rows);
            Map<Finding, Long> findings = new EnumMap<>(Finding.class);
            findings.putAll(sheet.findings());
            findings.putAll(planner.findings());
            return new JobPlan.Layout(
                    sheet.columns(),
                    sheet.description(),
                    Map.of(),
                    null,
                    null,
                    findings,
                    ImportUses.of(positions, (JobSpec.Import) job.spec()),
                    List.of(),
                    null);
        }
    }

    @Override
    public Done run(Chunk chunk) {
        List<Claim> wanted = chunk.rows().stream()
                .flatMap(row -> row.links().stream()
                        .map(link -> new Claim(row.row(), List.of(link).iterator())))
                .toList();
        boolean real = chunk.job().spec().makesLinks();
        int created = real ? claims.settle(chunk, wanted, false) : 0;
        if (created > 0) {
            // Only the links that were made: an entry under a code that was taken would name another's link.
            List<Link> made =
                    wanted.stream().filter(Claim::won).map(Claim::link).toList();
            links.indexRoutes(made);
            rescreening.ofRoutedLinks(made);
        }
        Set<LinkKey> taken = real
                ? wanted.stream()
                        .filter(claim -> !claim.won())
                        .map(ImportProcessor::keyOf)
                        .collect(Collectors.toSet())
                : links.findAll(wanted.stream().map(ImportProcessor::keyOf).toList()).stream()
                        .map(Link::key)
                        .collect(Collectors.toSet());
        return new Done(
                chunk.rows().stream().map(row -> result(row, taken, real)).toList(), created, 0, Map.of(), real ? 0 : wanted.size() - taken.size());
    }

    private RowResult result(PlannedRow row, Set<LinkKey> taken, boolean real) {
        List<String> urls = new ArrayList<>();
        List<String> errors = new ArrayList<>(Stream.ofNullable(row.error()).toList());
        for (Link link : row.links()) {
            if (taken.contains(link.key())) {
                errors.add("code '" + link.key().code() + "' is already taken, and was left as it is");
            } else if (real) {
                urls.add(shortUrls.of(link.key(), link.settings().sender()));
            }
        }
        return row.result(
                urls.isEmpty() ? null : String.join(" ", urls), errors.isEmpty() ? null : String.join("; ", errors));
    }

    private static LinkKey keyOf(Claim claim) {
        return claim.link().key();
    }
}
