package waypost.bulk;

import static java.util.Objects.requireNonNullElse;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import waypost.campaign.Campaign;
import waypost.csv.CsvOutput;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.job.JobFiles;
import waypost.job.Jobs;
import waypost.job.Order;
import waypost.job.Outcome;
import waypost.job.Status;
import waypost.job.ValueFilter;
import waypost.office.Office;

/** Joins the chunks' outcomes into the result, one chunk in memory at a time, and ends the job. */
final class FinishStep {
    private final Office office;
    private final Jobs jobs;
    private final JobFiles files;

    FinishStep(Office office) {
        this.office = office;
        this.jobs = new Jobs(office.home());
        this.files = new JobFiles(office.home().objects());
    }

    void run(Job job) {
        jobs.announce(job.isFinished() ? job : finish(job));
    }

    private Job finish(Job job) {
        if (job.order() instanceof Order.Recipients order && order.makesLinks()) {
            files.writeFilters(job, out -> {
                DataOutputStream filters = new DataOutputStream(out);
                writeResult(job, outcomes -> ValueFilter.of(outcomes).writeTo(filters));
            });
        } else {
            writeResult(job, _ -> {});
        }
        returnUnusedQuota(job);
        if (job.tally().created() > 0) {
            Optional<Campaign> campaign =
                    Optional.ofNullable(job.order().campaignId()).flatMap(office.campaigns()::find);
            office.screening().screenLinksOf(job.id(), campaign.orElse(null));
        }
        return jobs.update(
                job.id(),
                old -> old.isFinished()
                        ? old
                        : old.with(old.status()
                                .in(Status.Phase.FINISHED, office.clock().instant())));
    }

    private interface ChunkWatcher {
        void see(List<Outcome> outcomes) throws IOException;
    }

    private void writeResult(Job job, ChunkWatcher watcher) {
        boolean fromFile = job.order() instanceof Order.FromFile;
        List<String> columns = job.requirePlan().layout().columns();
        files.writeResult(job, out -> {
            try (CsvOutput csv = new CsvOutput(out)) {
                csv.row(fromFile ? new Columns(columns).followedBy(List.of("short_url", "error")) : columns);
                for (int chunk = 0; chunk < job.requirePlan().chunks(); chunk++) {
                    List<Outcome> outcomes = files.readOutcomes(job, chunk);
                    for (Outcome row : outcomes) {
                        csv.row(fromFile ? withVerdict(row) : row.cells());
                    }
                    watcher.see(outcomes);
                }
            }
        });
    }

    private void returnUnusedQuota(Job job) {
        if (job.order().makesLinks()
                && job.tally().created() < job.requirePlan().links()) {
            try {
                office.allowances()
                        .reserveLinks(
                                office.brands().require(job.brandId()),
                                job.id(),
                                job.tally().created());
            } catch (Problem overQuota) {
                // The month has turned or the quota was cut since the links were reserved. They exist regardless.
            }
        }
    }

    private static List<String> withVerdict(Outcome row) {
        List<String> cells = new ArrayList<>(row.cells());
        cells.add(requireNonNullElse(row.shortUrl(), ""));
        cells.add(requireNonNullElse(row.error(), ""));
        return cells;
    }
}
