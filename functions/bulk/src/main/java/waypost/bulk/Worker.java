package waypost.bulk;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.home.Home;
import waypost.job.Job;
import waypost.job.Jobs;
import waypost.job.Order;
import waypost.job.Status;
import waypost.job.Step;
import waypost.json.Json;
import waypost.office.Office;
import waypost.storage.QueueName;
import waypost.storage.Queues;

/** Runs one step, and decides what becomes of a step that fails. */
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);

    private final Home home;
    private final Jobs jobs;
    private final Work recipients;
    private final Work imports;
    private final Work linkExport;
    private final Work clickExport;
    private final Work tapExport;
    private final ReadStep read;
    private final ChunkStep chunk;
    private final FinishStep finish;

    Worker(Office office, Tuning tuning) {
        home = office.home();
        jobs = new Jobs(home);
        Claims claims = new Claims(home, tuning.firstPause());
        recipients = new RecipientWork(office, claims, tuning.codes());
        imports = new ImportWork(office, claims);
        linkExport = new LinkExport(office);
        clickExport = new ClickExport(home);
        tapExport = new TapExport(home);
        read = new ReadStep(office, tuning.chunkRows());
        chunk = new ChunkStep(home);
        finish = new FinishStep(office);
    }

    /** False if the message must come again. */
    boolean handle(Queues.Message message) {
        try {
            run(Json.read(message.body(), Step.class));
            return true;
        } catch (RuntimeException e) {
            LOG.error("A step failed on delivery {}: {}", message.receiveCount(), message.body(), e);
            home.metrics().count("JobStepFailures", 1);
            afterFailure(message);
            return false;
        }
    }

    private void run(Step step) {
        Job job = jobs.require(step.jobId());
        Work work = switch (job.order()) {
            case Order.Recipients _ -> recipients;
            case Order.Import _ -> imports;
            case Order.LinkExport _ -> linkExport;
            case Order.ClickExport _ -> clickExport;
            case Order.TapExport _ -> tapExport;
        };
        switch (step.kind()) {
            case READ -> read.run(job, work);
            case CHUNK -> chunk.run(job, step.chunk(), work);
            case FINISH -> finish.run(job);
        }
    }

    /** The same message comes back, rather than a new one, so retries add nothing to the chain of invocations. */
    private void afterFailure(Queues.Message message) {
        try {
            if (message.receiveCount() < QueueName.MAX_RECEIVES) {
                // Left alone it would stay hidden for longer than the function's 15 minutes.
                long factor = Math.powExact(4L, message.receiveCount() - 1);
                home.queues().release(QueueName.JOBS, message, FIRST_RETRY.multipliedBy(factor));
                return;
            }
            home.metrics().count("JobsStalled", 1);
            jobs.update(
                    Json.read(message.body(), Step.class).jobId(),
                    job -> job.status().isUnderWay()
                            ? job.with(job.status()
                                    .failing(
                                            Status.Failure.DEAD_LETTER,
                                            home.clock().instant()))
                            : job);
            home.queues().release(QueueName.JOBS, message, Duration.ZERO);
        } catch (RuntimeException e) {
            LOG.warn("The failure could not be recorded; a job that stops moving shows as stalled", e);
        }
    }
}
