package waypost.bulk.step;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import waypost.bulk.sheet.Refusals;
import waypost.bulk.sheet.Sheet;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.core.storage.Stored;
import waypost.core.storage.Tokens;
import waypost.management.job.Job;
import waypost.management.job.JobFiles;
import waypost.management.job.JobPlan;
import waypost.management.job.JobSpec;
import waypost.management.job.ReadCheckpoint;

/** Stores rows as chunks, each of which fits a worker's memory and time. */
final class Splitter {
    private static final int MAX_CHUNK_WEIGHT = 4_000_000;
    private static final int CELL_WEIGHT = 8;

    /** Each destination of an imported link may cost a write, and a chunk must fit its time at a worker's budget. */
    private static final int MAX_CHUNK_DESTINATIONS = 10_000;
    /** What the last step can join well within Lambda's 15 minutes. */
    private static final int MAX_CHUNKS = 4000;

    /** An edited link is a transaction, and even the largest links' must fit a chunk's time at a worker's budget. */
    private static final int MAX_EDIT_CHUNK_ROWS = 100;

    private static final int MAX_EDIT_ROWS = 100_000;

    private final Job job;
    private final JobFiles files;
    private final int chunkRows;
    private final BooleanSupplier isStillReading;
    private final String folder = Tokens.random(8);
    private final List<PlannedRow> pending = new ArrayList<>();
    private final List<JobPlan.Turn> turns = new ArrayList<>();
    private int pendingWeight;
    private long pendingDestinations;
    private int chunks;
    private long rows;
    private long links;

    Splitter(Job job, JobFiles files, int chunkRows, BooleanSupplier isStillReading) {
        this.job = job;
        this.files = files;
        this.chunkRows = job.spec() instanceof JobSpec.Editing ? Math.min(chunkRows, MAX_EDIT_CHUNK_ROWS) : chunkRows;
        this.isStillReading = isStillReading;
    }

    void goOnFrom(ReadCheckpoint checkpoint) {
        turns.addAll(checkpoint.turns());
        chunks = turns.getLast().endChunk();
        rows = checkpoint.rows();
        links = job.spec().makesLinks() ? rows : 0;
    }

    void add(PlannedRow row) {
        links += job.spec() instanceof JobSpec.ForCampaign && row.error() == null && !row.repeatsKey()
                ? 1
                : row.links().size();
        if (Math.max(++rows, links) > Sheet.MAX_ROWS) {
            throw Refusals.tooManyRows();
        } else if (job.spec() instanceof JobSpec.Editing && rows > MAX_EDIT_ROWS) {
            throw Problem.tooLarge(
                    "An edit takes at most 100,000 links, and nothing was changed. Divide it among several.");
        }
        pending.add(row);
        for (String cell : row.cells()) {
            pendingWeight += (cell.length() + CELL_WEIGHT) * (1 + row.links().size());
        }
        pendingDestinations += row.links().stream()
                .flatMap(link -> link.settings().destinations())
                .count();
        if (pending.size() == chunkRows
                || pendingWeight >= MAX_CHUNK_WEIGHT
                || pendingDestinations >= MAX_CHUNK_DESTINATIONS) {
            flush();
        }
    }

    JobPlan finish(JobPlan.Layout layout) {
        if (!pending.isEmpty()) {
            flush();
        }
        return new JobPlan(folder, chunks, rows, links, layout, List.copyOf(turns));
    }

    ReadCheckpoint pauseAt(Stored position) {
        if (!pending.isEmpty()) {
            flush();
        }
        turns.add(new JobPlan.Turn(folder, chunks));
        return new ReadCheckpoint(List.copyOf(turns), rows, Json.tree(position));
    }

    private void flush() {
        if (chunks == MAX_CHUNKS) {
            throw Problem.tooLarge("The rows are too many for their width. Divide them among several jobs.");
        }
        stopUnlessReading();
        files.writeChunk(job, folder, chunks++, pending);
        // A chunk that was stored just as the job's files were deleted is removed when the step ends.
        stopUnlessReading();
        pending.clear();
        pendingWeight = 0;
        pendingDestinations = 0;
    }

    private void stopUnlessReading() {
        if (!isStillReading.getAsBoolean()) {
            throw Problem.conflict("not_reading", "The job was cancelled, or another worker has read it.");
        }
    }
}
