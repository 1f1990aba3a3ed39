package waypost.bulk.step;

import static java.util.Objects.requireNonNull;

import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import waypost.bulk.result.ResultWriter;
import waypost.core.http.Problem;
import waypost.management.abuse.Rescreening;
import waypost.management.brand.BrandRepository;
import waypost.management.brand.LinkQuota;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.ResultNotes;
import waypost.management.job.RowResult;
import waypost.management.job.ValueFilter;

/** Joins the chunks' results into one file, one chunk in memory at a time, and ends the job. */
public final class FinishStep {
    private final JobRepository jobs;
    private final JobFiles files;
    private final JobMessages messages;
    private final BrandRepository brands;
    private final LinkQuota quota;
    private final Rescreening rescreening;
    private final Clock clock;

    public FinishStep(
            JobRepository jobs,
            JobFiles files,
            JobMessages messages,
            BrandRepository brands,
            LinkQuota quota,
            Rescreening rescreening,
            Clock clock) {
        this.jobs = jobs;
        this.files = files;
        this.messages = messages;
        this.brands = brands;
        this.quota = quota;
        this.rescreening = rescreening;
        this.clock = clock;
    }

    public void run(Job job) {
        if (job.wasAbandoned()) {
            settleLinks(job);
        }
        messages.announce(job.isFinished() ? job : finish(job));
    }

    private Job finish(Job job) {
        AtomicReference<ResultNotes> notes = new AtomicReference<>(ResultNotes.NONE);
        if (job.spec() instanceof JobSpec.ForCampaign spec && spec.makesLinks()) {
            files.writeFilters(job, out -> {
                DataOutputStream filters = new DataOutputStream(out);
                writeResult(job, results -> ValueFilter.of(results).writeTo(filters), notes::set);
            });
        } else {
            writeResult(job, _ -> {}, notes::set);
        }
        settleLinks(job);
        return jobs.finish(
                job,
                old -> old.isFinished()
                        ? old
                        : old.with(requireNonNull(notes.get()))
                                .with(old.status().in(JobStatus.Phase.FINISHED, clock.instant())));
    }

    private void settleLinks(Job job) {
        returnUnusedQuota(job);
        if (job.progress().created() > 0) {
            rescreening.ofJob(job.brandId(), job.id());
        }
    }

    private interface ChunkWatcher {
        void see(List<RowResult> results) throws IOException;
    }

    private void writeResult(Job job, ChunkWatcher watcher, Consumer<ResultNotes> written) {
        ZoneId zone = brands.require(job.brandId()).timeZone();
        ResultColumns columns = new ResultColumns(job);
        files.writeResultFile(job, out -> {
            ResultWriter writer = ResultWriter.open(job, zone, columns.header(), out);
            for (int chunk = 0; chunk < job.requirePlan().chunks(); chunk++) {
                List<RowResult> results = files.readResults(job, chunk);
                for (RowResult row : results) {
                    writer.row(columns.cells(row));
                }
                watcher.see(results);
            }
            written.accept(writer.finish());
        });
    }

    private void returnUnusedQuota(Job job) {
        if (job.spec().makesLinks()
                && job.progress().created() < job.requirePlan().links()) {
            try {
                quota.reserve(
                        brands.require(job.brandId()), job.id(), job.progress().created());
            } catch (Problem overQuota) {
                // The month has turned or the quota was cut since the links were reserved. They exist regardless.
            }
        }
    }
}
