package waypost.bulk.step;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import waypost.bulk.result.ResultWriter;
import waypost.bulk.sheet.Upload;
import waypost.core.http.Problem;
import waypost.core.storage.StorageException;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.management.brand.LinkQuota;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobMessages;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobStatus;

/** Reads all of a job's input before any link is made, and sends its chunks to the workers. */
public final class ReadStep {
    private final JobRepository jobs;
    private final JobFiles files;
    private final JobMessages messages;
    private final BrandRepository brands;
    private final LinkQuota quota;
    private final PagedReading pages;
    private final Clock clock;
    private final int chunkRows;

    public ReadStep(
            JobRepository jobs,
            JobFiles files,
            JobMessages messages,
            BrandRepository brands,
            LinkQuota quota,
            Clock clock,
            int chunkRows) {
        this.jobs = jobs;
        this.files = files;
        this.messages = messages;
        this.brands = brands;
        this.quota = quota;
        this.pages = new PagedReading(jobs, clock);
        this.clock = clock;
        this.chunkRows = chunkRows;
    }

    public void run(Job job, RowProcessor processor) {
        Job read = isReading(job) ? read(job, processor) : job;
        if (!read.isFinished()) {
            messages.sendPendingSteps(read);
            return;
        }
        if (read.plan() == null && read.spec().makesLinks()) {
            // It may have been cancelled just after its links were reserved.
            quota.reserve(brands.require(job.brandId()), job.id(), 0);
        }
        messages.announce(read);
    }

    /** Of two workers that copy at once, the first to say so decides which copy both read. */
    private Job withOwnCopy(Job job) {
        if (!job.needsCopy()) {
            return job;
        }
        String dryRunId = job.input().dryRunId();
        Job source = dryRunId == null ? job : jobs.require(dryRunId);
        if (files.uploadSize(source).orElse(0L) > Upload.MAX_BYTES) {
            // Reading refuses it by its size alone.
            return job;
        }
        String copy = files.copyUpload(source, job);
        if (dryRunId != null) {
            files.requireAsChecked(source);
        }
        return jobs.update(
                job.id(), old -> old.needsCopy() ? old.with(old.input().withCopy(copy)) : old);
    }

    private Job read(Job started, RowProcessor processor) {
        Brand brand = brands.require(started.brandId());
        JobPlan plan;
        try {
            Job job = withOwnCopy(started);
            Splitter splitter = new Splitter(job, files, chunkRows, () -> isReading(jobs.require(job.id())));
            Optional<JobPlan> whole = switch (processor) {
                case RowProcessor.Whole atOnce -> Optional.of(splitter.finish(atOnce.read(job, splitter::add)));
                case RowProcessor.Paged<?> paged -> pages.takeTurn(job, paged, splitter);
            };
            if (whole.isEmpty()) {
                return jobs.update(
                        job.id(), old -> isReading(old) ? old.with(old.status().movedAt(clock.instant())) : old);
            }
            plan = whole.get();
            ResultWriter.requireFits(job, plan);
            long links = quota.hasRoomFor(brand, plan.links()) ? plan.links() : processor.newLinks(job.with(plan));
            if (job.spec().makesLinks() && links > 0) {
                quota.reserve(brand, job.id(), links);
            } else if (links > 0) {
                quota.check(brand, links);
            }
        } catch (Problem refusal) {
            Instant now = clock.instant();
            JobStatus.Failure failure = new JobStatus.Failure(refusal.code(), refusal.detail());
            return jobs.update(
                    started.id(),
                    old -> isReading(old)
                            ? old.with(old.status()
                                    .in(JobStatus.Phase.FINISHED, now)
                                    .failing(failure, now))
                            : old);
        } catch (StorageException e) {
            // A job that was cancelled meanwhile may have lost its files, and needs no more reading.
            return jobs.find(started.id()).filter(now -> !isReading(now)).orElseThrow(() -> e);
        }
        return jobs.update(
                started.id(),
                old -> isReading(old)
                        ? old.with(plan).with(old.status().in(JobStatus.Phase.WORKING, clock.instant()))
                        : old);
    }

    private static boolean isReading(Job job) {
        return job.status().phase() == JobStatus.Phase.READING;
    }
}
