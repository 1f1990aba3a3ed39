package waypost.bulk.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.storage.Limits;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Stored;
import waypost.management.job.Job;
import waypost.management.job.JobPlan;
import waypost.management.job.JobRepository;
import waypost.management.job.JobSpec;
import waypost.management.job.ReadCheckpoint;

/** Reads an export's pages for one turn, from its checkpoint if it has one. */
final class PagedReading {
    /** No page starts later than this into an invocation, which leaves the last one time for a slow query. */
    private static final Duration TURN = Duration.ofMinutes(1);

    /** Bulk opts out of Lambda's recursion limit, and this ends a chain instead. */
    private static final int MAX_TURNS = 300;

    private static final int MAX_CHECKPOINT_BYTES = Limits.MAX_ITEM_BYTES - 1000;

    private final JobRepository jobs;
    private final Clock clock;

    PagedReading(JobRepository jobs, Clock clock) {
        this.jobs = jobs;
        this.clock = clock;
    }

    /** Gives no plan while pages remain. */
    <P extends Stored> Optional<JobPlan> takeTurn(Job job, RowProcessor.Paged<P> processor, Splitter splitter) {
        Instant began = clock.instant();
        Optional<ReadCheckpoint> from = jobs.readCheckpoint(job.id());
        from.ifPresent(splitter::goOnFrom);
        P position = from.map(checkpoint -> Json.read(checkpoint.position().toString(), processor.positionType()))
                .orElseGet(() -> processor.start(job));
        do {
            Optional<P> next = processor.readPage(job, position, splitter::add);
            if (next.isEmpty()) {
                return Optional.of(splitter.finish(processor.layout(job, position)));
            }
            position = next.get();
        } while (RecentReads.isFresh(began, clock.instant(), TURN));
        save(job, splitter.pauseAt(position));
        return Optional.empty();
    }

    private void save(Job job, ReadCheckpoint checkpoint) {
        if (checkpoint.turns().size() >= MAX_TURNS
                || Json.write(checkpoint).getBytes(UTF_8).length > MAX_CHECKPOINT_BYTES) {
            throw Problem.tooLarge(
                    job.spec() instanceof JobSpec.Editing
                            ? "The edit would look through links for over 5 hours. Choose them by code, tag or folder."
                            : "The export would read for over 5 hours, or from too many jobs. Divide it by dates, campaign or job.");
        }
        jobs.saveReadCheckpoint(job.id(), checkpoint);
    }
}
