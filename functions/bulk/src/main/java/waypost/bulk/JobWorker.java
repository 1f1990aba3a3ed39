package waypost.bulk;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.bulk.export.ClickExport;
import waypost.bulk.export.LinkExport;
import waypost.bulk.export.TapExport;
import waypost.bulk.importing.ImportProcessor;
import waypost.bulk.recipient.RecipientProcessor;
import waypost.bulk.step.ChunkStep;
import waypost.bulk.step.FinishStep;
import waypost.bulk.step.ReadStep;
import waypost.bulk.step.RowProcessor;
import waypost.bulk.upload.CodeClaims;
import waypost.core.backend.Backend;
import waypost.core.json.Json;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.management.job.Job;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.JobStatus;
import waypost.management.job.JobStep;
import waypost.management.office.Office;

/** Runs one step, and decides what becomes of a step that fails. */
final class JobWorker {
    private static final Logger LOG = LoggerFactory.getLogger(JobWorker.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);

    private final Backend backend;
    private final JobRepository jobs;
    private final RowProcessor recipients;
    private final RowProcessor imports;
    private final RowProcessor linkExport;
    private final RowProcessor clickExport;
    private final RowProcessor tapExport;
    private final ReadStep read;
    private final ChunkStep chunk;
    private final FinishStep finish;

    JobWorker(Office office, Tuning tuning) {
        backend = office.home();
        jobs = new JobRepository(backend);
        CodeClaims claims = new CodeClaims(backend, tuning.firstPause());
        recipients = new RecipientProcessor(office, claims, tuning.codes());
        imports = new ImportProcessor(office, claims);
        linkExport = new LinkExport(office);
        clickExport = new ClickExport(backend);
        tapExport = new TapExport(backend);
        read = new ReadStep(office, tuning.chunkRows());
        chunk = new ChunkStep(backend);
        finish = new FinishStep(office);
    }

    /** False if the message must come again. */
    boolean handle(Queues.Message message) {
        try {
            run(Json.read(message.body(), JobStep.class));
            return true;
        } catch (RuntimeException e) {
            LOG.error("A step failed on delivery {}: {}", message.receiveCount(), message.body(), e);
            backend.metrics().count("JobStepFailures", 1);
            afterFailure(message);
            return false;
        }
    }

    private void run(JobStep step) {
        Job job = jobs.require(step.jobId());
        RowProcessor processor = switch (job.spec()) {
            case JobSpec.Recipients _ -> recipients;
            case JobSpec.Import _ -> imports;
            case JobSpec.LinkExport _ -> linkExport;
            case JobSpec.ClickExport _ -> clickExport;
            case JobSpec.TapExport _ -> tapExport;
        };
        switch (step.kind()) {
            case READ -> read.run(job, processor);
            case CHUNK -> chunk.run(job, step.chunk(), processor);
            case FINISH -> finish.run(job);
        }
    }

    /** The same message comes back, rather than a new one, so retries add nothing to the chain of invocations. */
    private void afterFailure(Queues.Message message) {
        try {
            if (message.receiveCount() < QueueName.MAX_RECEIVES) {
                // Left alone it would stay hidden for longer than the function's 15 minutes.
                long factor = Math.powExact(4L, message.receiveCount() - 1);
                backend.queues().release(QueueName.JOBS, message, FIRST_RETRY.multipliedBy(factor));
                return;
            }
            backend.metrics().count("JobsStalled", 1);
            jobs.update(
                    Json.read(message.body(), JobStep.class).jobId(),
                    job -> job.status().isUnderWay()
                            ? job.with(job.status()
                                    .failing(
                                            JobStatus.Failure.DEAD_LETTER,
                                            backend.clock().instant()))
                            : job);
            backend.queues().release(QueueName.JOBS, message, Duration.ZERO);
        } catch (RuntimeException e) {
            LOG.warn("The failure could not be recorded; a job that stops moving shows as stalled", e);
        }
    }
}
