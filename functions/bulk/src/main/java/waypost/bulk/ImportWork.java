package waypost.bulk;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.job.Job;
import waypost.job.Outcome;
import waypost.job.Plan;
import waypost.link.Link;
import waypost.office.Office;
import waypost.sheet.Sheet;
import waypost.storage.Consistency;
import waypost.storage.Key;

/** Moves links in from another shortener, under their own codes. A code that is taken stays as it is. */
final class ImportWork implements Work {
    private final Office office;
    private final Claims claims;

    ImportWork(Office office, Claims claims) {
        this.office = office;
        this.claims = claims;
    }

    @Override
    public Plan.Layout read(Job job, Consumer<Planned> rows) {
        try (Intake intake = new Intake(office, job)) {
            Sheet sheet = intake.sheet(ImportField::isHeader);
            intake.judge(sheet, new ImportJudge(office, job, intake, sheet.columns())::judge, rows);
            return Plan.Layout.of(sheet.columns(), sheet.description());
        }
    }

    @Override
    public Done run(Chunk chunk) {
        List<Claims.Claim> wanted = chunk.rows().stream()
                .flatMap(row -> row.links().stream()
                        .map(link -> new Claims.Claim(row.row(), List.of(link).iterator())))
                .toList();
        boolean real = chunk.job().order().makesLinks();
        int created = real ? claims.settle(chunk, wanted) : 0;
        if (created > 0) {
            new RoutedLinks(office)
                    .index(wanted.stream()
                            .filter(Claims.Claim::won)
                            .map(Claims.Claim::link)
                            .toList());
        }
        Set<Key> taken = real
                ? wanted.stream()
                        .filter(claim -> !claim.won())
                        .map(ImportWork::keyOf)
                        .collect(Collectors.toSet())
                : office.tables()
                        .getAll(wanted.stream().map(ImportWork::keyOf).toList(), Consistency.STRONG)
                        .keySet();
        return new Done(
                chunk.rows().stream().map(row -> outcome(row, taken, real)).toList(), created);
    }

    private Outcome outcome(Planned row, Set<Key> taken, boolean real) {
        List<String> urls = new ArrayList<>();
        List<String> errors = new ArrayList<>(Stream.ofNullable(row.error()).toList());
        for (Link link : row.links()) {
            if (taken.contains(link.key().storageKey())) {
                errors.add("code '" + link.key().code() + "' is already taken, and was left as it is");
            } else if (real) {
                urls.add(office.shortUrls().of(link.key(), link.terms().sender()));
            }
        }
        return row.outcome(
                urls.isEmpty() ? null : String.join(" ", urls), errors.isEmpty() ? null : String.join("; ", errors));
    }

    private static Key keyOf(Claims.Claim claim) {
        return claim.link().key().storageKey();
    }
}
