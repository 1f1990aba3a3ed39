package waypost.core.backend;

import waypost.core.storage.PacedTables;

/**
 * How much of the {@code links} table each kind of background work may use. A budget is a part of what the table takes
 * without warning, divided evenly among the workers that may run at once. The rest is left to redirects and the API.
 */
public final class LinksBudget {
    /** The template's cap on the environments that read log files. */
    public static final int LOG_FILE_WORKERS = 10;

    /** The template's cap on the environments that run screening's tasks. */
    public static final int SCREENING_WORKERS = 20;

    /** The template's cap on the environments that run the tasks queue, snapshots among them. */
    public static final int TASK_WORKERS = 20;

    /** Below these, the largest chunk of a job would not fit Lambda's 15 minutes. */
    private static final long LEAST_UNITS = 125;

    private static final long LEAST_INDEX_WRITES = 25;

    /** Half of what a partition takes. No redirect reads an index, so workers need not divide this. */
    private static final long INDEX_READS = 1500;

    /** Half of what a partition takes. */
    private static final long INDEX_WRITES = 500;

    private static final long SNAPSHOT_INDEX_READS = 400;

    private LinksBudget() {}

    /** A quarter of the reads and three quarters of the writes, for jobs, imports, exports and manifest repair. */
    public static PacedTables.Share ofJobs(Settings settings) {
        return divide(settings.linksWarmReads() / 4, settings.linksWarmWrites() * 3 / 4, settings.bulkConcurrency());
    }

    /** A sixth of the reads. */
    public static PacedTables.Share ofLogFiles(Settings settings) {
        return divide(settings.linksWarmReads() / 6, 0, LOG_FILE_WORKERS);
    }

    /** A sixth of the reads and a fifth of the writes. Its steps are short, so its shares need no floor. */
    public static PacedTables.Share ofScreening(Settings settings) {
        return new PacedTables.Share(
                Math.ceilDiv(settings.linksWarmReads() / 6, SCREENING_WORKERS),
                Math.ceilDiv(settings.linksWarmWrites() / 5, SCREENING_WORKERS),
                INDEX_READS,
                INDEX_WRITES / SCREENING_WORKERS);
    }

    /** A twelfth of the reads, and two thirds of what a new index takes if every worker is taking a snapshot. */
    public static PacedTables.Share ofSnapshots(Settings settings) {
        return new PacedTables.Share(
                Math.ceilDiv(settings.linksWarmReads() / 12, TASK_WORKERS), 1, SNAPSHOT_INDEX_READS, 1);
    }

    /** A twelfth of the reads. One scheduled run reads for all webhooks, so it is not divided. */
    public static PacedTables.Share ofWebhooks(Settings settings) {
        return new PacedTables.Share(Math.ceilDiv(settings.linksWarmReads(), 12), 1, INDEX_READS, 1);
    }

    private static PacedTables.Share divide(long reads, long writes, int workers) {
        return new PacedTables.Share(
                Math.max(LEAST_UNITS, reads / workers),
                Math.max(LEAST_UNITS, writes / workers),
                INDEX_READS,
                Math.max(LEAST_INDEX_WRITES, INDEX_WRITES / workers));
    }
}
