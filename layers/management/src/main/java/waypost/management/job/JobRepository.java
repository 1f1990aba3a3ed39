package waypost.management.job;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import waypost.core.backend.Backend;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.storage.Contention;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.webhook.BrandEvent;

/** Stores jobs, and queues the steps that they still need. */
public final class JobRepository {
    private final Tables tables;
    private final Queues queues;
    private final AuditLog audit;

    public JobRepository(Backend backend) {
        this.tables = backend.tables();
        this.queues = backend.queues();
        this.audit = new AuditLog(tables, backend.clock());
    }

    /** Stores a new job, or gives the one that an earlier attempt stored under its id. */
    Job add(Job job) {
        AuditEntry entry = audit.entry(job.keyId(), "job.created", job.brandId(), job.id(), null, view(job));
        List<Write> writes = List.of(new Write.PutIfAbsent(job.toItem()));
        return Contention.retry(() -> audit.commit(entry, writes) ? Optional.of(job) : find(job.id()));
    }

    public Optional<Job> find(String id) {
        return Tokens.isId(id) ? tables.get(Job.storageKey(id)).map(item -> item.read(Job.class)) : Optional.empty();
    }

    public Job require(String id) {
        return find(id).orElseThrow(() -> Problem.notFound("job"));
    }

    /** Applies a change to the latest version, so it must be safe to apply again. An equal job is not written. */
    public Job update(String id, UnaryOperator<Job> change) {
        return Contention.retry(() -> {
            Job old = require(id);
            Job next = change.apply(old);
            return next.equals(old) ? Optional.of(old) : save(next, List.of());
        });
    }

    /** As {@link #update}, for a change that belongs in the audit log. */
    Job change(String id, String keyId, String action, UnaryOperator<Job> change) {
        return Contention.retry(() -> {
            Job old = require(id);
            Job next = change.apply(old);
            if (next.equals(old)) {
                return Optional.of(old);
            }
            AuditEntry entry = audit.entry(keyId, action, old.brandId(), id, view(old), view(next));
            Write write = new Write.Replace(next.nextVersion().toItem(), old.version());
            return audit.attempt(entry, List.of(write), next.nextVersion());
        });
    }

    /** Stores a changed job together with other writes. Gives none if the job has moved on, or a condition fails. */
    public Optional<Job> save(Job changed, List<Write> others) {
        Job next = changed.nextVersion();
        List<Write> writes = new ArrayList<>(others);
        writes.add(new Write.Replace(next.toItem(), changed.version()));
        boolean saved = others.isEmpty() ? tables.write(writes.getFirst()) : tables.transact(writes);
        return saved ? Optional.of(next) : Optional.empty();
    }

    /** Whoever changes a job calls this afterwards, and again if it is unsure whether the call was made. */
    public void sendPendingSteps(Job job) {
        List<JobStep> steps = switch (job.status().phase()) {
            case WAITING, FINISHED -> List.of();
            case READING -> List.of(new JobStep(job.id(), JobStep.Kind.READ, 0));
            case WORKING ->
                job.allChunksDone() ? List.of(new JobStep(job.id(), JobStep.Kind.FINISH, 0)) : pendingChunks(job);
        };
        if (!steps.isEmpty()) {
            queues.send(QueueName.JOBS, steps.stream().map(Json::write).toList(), Duration.ZERO);
        }
    }

    /** Tells the brand's webhooks. They drop a repeat by its id. */
    public void announce(Job finished) {
        Instant at = finished.status().since();
        BrandEvent.of("evt_" + finished.id(), finished.brandId(), "job.finished", at, view(finished))
                .publish(queues);
    }

    private static JobView view(Job job) {
        return JobView.of(job, job.status().since(), null, null);
    }

    private List<JobStep> pendingChunks(Job job) {
        Set<Integer> done = tables.queryAll(ChunkStatus.allOf(job.id()))
                .map(item -> item.read(ChunkStatus.class))
                .filter(ChunkStatus::done)
                .map(ChunkStatus::chunk)
                .collect(Collectors.toSet());
        return IntStream.range(0, job.requirePlan().chunks())
                .filter(chunk -> !done.contains(chunk))
                .mapToObj(chunk -> new JobStep(job.id(), JobStep.Kind.CHUNK, chunk))
                .toList();
    }
}
