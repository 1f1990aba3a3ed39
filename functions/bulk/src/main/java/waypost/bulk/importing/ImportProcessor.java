package waypost.bulk.importing;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.bulk.sheet.Sheet;
import waypost.bulk.step.Chunk;
import waypost.bulk.step.PlannedRow;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.CodeClaims;
import waypost.bulk.upload.UploadReader;
import waypost.core.link.Link;
import waypost.core.storage.Consistency;
import waypost.core.storage.Key;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.RowResult;
import waypost.management.office.Office;

/** Moves links in from another shortener, under their own codes. A code that is taken stays as it is. */
public final class ImportProcessor implements RowProcessor {
    private final Office office;
    private final CodeClaims claims;

    public ImportProcessor(Office office, CodeClaims claims) {
        this.office = office;
        this.claims = claims;
    }

    @Override
    public JobPlan.Layout read(Job job, Consumer<PlannedRow> rows) {
        try (UploadReader upload = new UploadReader(office, job)) {
            Sheet sheet = upload.sheet(ImportField::isHeader);
            upload.planRows(sheet, new ImportPlanner(office, job, upload, sheet.columns())::plan, rows);
            return JobPlan.Layout.of(sheet.columns(), sheet.description());
        }
    }

    @Override
    public Done run(Chunk chunk) {
        List<CodeClaims.Claim> wanted = chunk.rows().stream()
                .flatMap(row -> row.links().stream()
                        .map(link ->
                                new CodeClaims.Claim(row.row(), List.of(link).iterator())))
                .toList();
        boolean real = chunk.job().spec().makesLinks();
        int created = real ? claims.settle(chunk, wanted) : 0;
        if (created > 0) {
            new RoutedLinks(office)
                    .index(wanted.stream()
                            .filter(CodeClaims.Claim::won)
                            .map(CodeClaims.Claim::link)
                            .toList());
        }
        Set<Key> taken = real
                ? wanted.stream()
                        .filter(claim -> !claim.won())
                        .map(ImportProcessor::keyOf)
                        .collect(Collectors.toSet())
                : office.tables()
                        .getAll(wanted.stream().map(ImportProcessor::keyOf).toList(), Consistency.STRONG)
                        .keySet();
        return new Done(
                chunk.rows().stream().map(row -> result(row, taken, real)).toList(), created);
    }

    private RowResult result(PlannedRow row, Set<Key> taken, boolean real) {
        List<String> urls = new ArrayList<>();
        List<String> errors = new ArrayList<>(Stream.ofNullable(row.error()).toList());
        for (Link link : row.links()) {
            if (taken.contains(link.key().storageKey())) {
                errors.add("code '" + link.key().code() + "' is already taken, and was left as it is");
            } else if (real) {
                urls.add(office.shortUrls().of(link.key(), link.settings().sender()));
            }
        }
        return row.result(
                urls.isEmpty() ? null : String.join(" ", urls), errors.isEmpty() ? null : String.join("; ", errors));
    }

    private static Key keyOf(CodeClaims.Claim claim) {
        return claim.link().key().storageKey();
    }
}
