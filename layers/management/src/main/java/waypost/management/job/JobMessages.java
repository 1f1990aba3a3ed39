package waypost.management.job;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import waypost.core.json.Json;
import waypost.core.storage.Queues;
import waypost.management.webhook.BrandEvent;

/** Queues the steps that a job still needs, and the event that it has finished. */
public final class JobMessages {
    private static final long SMALL_UPLOAD_BYTES = 64 * 1024;
    private static final long SMALL_JOB_ROWS = 500;

    private final JobRepository jobs;
    private final Queues queues;

    public JobMessages(JobRepository jobs, Queues queues) {
        this.jobs = jobs;
        this.queues = queues;
    }

    /** Whoever changes a job calls this afterwards, and again if it is unsure whether the call was made. */
    public void sendPendingSteps(Job job) {
        List<JobStep> steps = switch (job.status().phase()) {
            case WAITING, FINISHED -> List.of();
            case READING -> List.of(new JobStep(job.id(), JobStep.Kind.READ, 0));
            case WORKING ->
                job.allChunksDone() ? List.of(new JobStep(job.id(), JobStep.Kind.FINISH, 0)) : pendingChunks(job);
        };
        send(job, steps, isSmall(job));
    }

    /** For a job that has just been started, with an input of at most so many bytes. */
    void sendReading(Job job, long inputBytes) {
        send(job, List.of(new JobStep(job.id(), JobStep.Kind.READ, 0)), inputBytes <= SMALL_UPLOAD_BYTES);
    }

    /** For a job that has finished already, the step only tidies up and announces it. */
    void sendLastStep(Job job) {
        JobStep.Kind kind = job.plan() == null ? JobStep.Kind.READ : JobStep.Kind.FINISH;
        send(job, List.of(new JobStep(job.id(), kind, 0)), true);
    }

    /** Queues a repair of each part of a job's manifest. */
    public void sendRepairs(Job job) {
        List<JobStep> steps = IntStream.range(0, job.requirePlan().chunks())
                .mapToObj(chunk -> new JobStep(job.id(), JobStep.Kind.REPAIR, chunk))
                .toList();
        send(job, steps, false);
    }

    /** Tells the brand's webhooks. They drop a repeat by its id. */
    public void announce(Job finished) {
        Instant at = finished.status().since();
        BrandEvent.of("evt_" + finished.id(), finished.brandId(), "job.finished", at, JobView.of(finished))
                .publish(queues);
    }

    private void send(Job job, List<JobStep> steps, boolean small) {
        List<JobStep> marked = small ? steps.stream().map(JobStep::asSmall).toList() : steps;
        if (!marked.isEmpty()) {
            queues.send(
                    marked.getFirst().queue(),
                    job.brandId(),
                    marked.stream().map(Json::write).toList(),
                    Duration.ZERO);
        }
    }

    /** An export's plan does not show how long its queries take. */
    private static boolean isSmall(Job job) {
        JobPlan plan = job.plan();
        return (job.spec() instanceof JobSpec.FromFile || job.spec() instanceof JobSpec.Editing)
                && plan != null
                && plan.chunks() <= 1
                && Math.max(plan.rows(), plan.links()) <= SMALL_JOB_ROWS;
    }

    private List<JobStep> pendingChunks(Job job) {
        Set<Integer> done = jobs.doneChunks(job.id());
        return IntStream.range(0, job.requirePlan().chunks())
                .filter(chunk -> !done.contains(chunk))
                .mapToObj(chunk -> new JobStep(job.id(), JobStep.Kind.CHUNK, chunk))
                .toList();
    }
}
