package waypost.bulk;

import java.time.Instant;
import waypost.brand.Brand;
import waypost.http.Problem;
import waypost.job.Job;
import waypost.job.JobFiles;
import waypost.job.Jobs;
import waypost.job.Plan;
import waypost.job.Status;
import waypost.office.Office;

/** Reads all of a job's input before any link is made, and sends its chunks to the workers. */
final class ReadStep {
    private final Office office;
    private final Jobs jobs;
    private final JobFiles files;
    private final int chunkRows;

    ReadStep(Office office, int chunkRows) {
        this.office = office;
        this.jobs = new Jobs(office.home());
        this.files = new JobFiles(office.home().objects());
        this.chunkRows = chunkRows;
    }

    void run(Job job, Work work) {
        Job read = isReading(job) ? read(job, work) : job;
        if (!read.isFinished()) {
            jobs.sendPendingSteps(read);
            return;
        }
        if (read.plan() == null && read.order().makesLinks()) {
            // It may have been cancelled just after its links were reserved.
            office.allowances().reserveLinks(office.brands().require(job.brandId()), job.id(), 0);
        }
        jobs.announce(read);
    }

    private Job read(Job job, Work work) {
        Brand brand = office.brands().require(job.brandId());
        Plan plan;
        try {
            Splitter splitter = new Splitter(job, files, chunkRows);
            plan = splitter.finish(work.read(job, splitter::add));
            if (job.order().makesLinks()) {
                office.allowances().reserveLinks(brand, job.id(), plan.links());
            } else if (plan.links() > 0) {
                office.allowances().checkLinks(brand, plan.links());
            }
        } catch (Problem refusal) {
            Instant now = office.clock().instant();
            Status.Failure failure = new Status.Failure(refusal.code(), refusal.detail());
            return jobs.update(
                    job.id(),
                    old -> isReading(old)
                            ? old.with(
                                    old.status().in(Status.Phase.FINISHED, now).failing(failure, now))
                            : old);
        }
        return jobs.update(
                job.id(),
                old -> isReading(old)
                        ? old.with(plan)
                                .with(old.status()
                                        .in(Status.Phase.WORKING, office.clock().instant()))
                        : old);
    }

    private static boolean isReading(Job job) {
        return job.status().phase() == Status.Phase.READING;
    }
}
