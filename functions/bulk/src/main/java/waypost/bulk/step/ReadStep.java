package waypost.bulk.step;

import java.time.Instant;
import waypost.core.http.Problem;
import waypost.management.brand.Brand;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobStatus;
import waypost.management.office.Office;

/** Reads all of a job's input before any link is made, and sends its chunks to the workers. */
public final class ReadStep {
    private final Office office;
    private final JobRepository jobs;
    private final JobFiles files;
    private final int chunkRows;

    public ReadStep(Office office, int chunkRows) {
        this.office = office;
        this.jobs = new JobRepository(office.home());
        this.files = new JobFiles(office.home().objects());
        this.chunkRows = chunkRows;
    }

    public void run(Job job, RowProcessor processor) {
        Job read = isReading(job) ? read(job, processor) : job;
        if (!read.isFinished()) {
            jobs.sendPendingSteps(read);
            return;
        }
        if (read.plan() == null && read.spec().makesLinks()) {
            // It may have been cancelled just after its links were reserved.
            office.allowances().reserveLinks(office.brands().require(job.brandId()), job.id(), 0);
        }
        jobs.announce(read);
    }

    private Job read(Job job, RowProcessor processor) {
        Brand brand = office.brands().require(job.brandId());
        JobPlan plan;
        try {
            Splitter splitter = new Splitter(job, files, chunkRows);
            plan = splitter.finish(processor.read(job, splitter::add));
            if (job.spec().makesLinks()) {
                office.allowances().reserveLinks(brand, job.id(), plan.links());
            } else if (plan.links() > 0) {
                office.allowances().checkLinks(brand, plan.links());
            }
        } catch (Problem refusal) {
            Instant now = office.clock().instant();
            JobStatus.Failure failure = new JobStatus.Failure(refusal.code(), refusal.detail());
            return jobs.update(
                    job.id(),
                    old -> isReading(old)
                            ? old.with(old.status()
                                    .in(JobStatus.Phase.FINISHED, now)
                                    .failing(failure, now))
                            : old);
        }
        return jobs.update(
                job.id(),
                old -> isReading(old)
                        ? old.with(plan)
                                .with(old.status()
                                        .in(
                                                JobStatus.Phase.WORKING,
                                                office.clock().instant()))
                        : old);
    }

    private static boolean isReading(Job job) {
        return job.status().phase() == JobStatus.Phase.READING;
    }
}
