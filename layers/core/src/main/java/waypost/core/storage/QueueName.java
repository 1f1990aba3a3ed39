package waypost.core.storage;

/** The queues, each of which has a dead-letter queue. */
public enum QueueName {
    /** Steps of jobs, for the bulk function. */
    JOBS,
    /** Steps that are known to be short, which would otherwise wait for a large job's steps to end. */
    SMALL_JOBS,
    /** Housekeeping's tasks that protect viewers: screening, and what follows from a block. */
    SCREENING,
    /** Housekeeping's tasks that call brands' webhooks. */
    DELIVERIES,
    /** Housekeeping's queries for reports. Its few workers bound their share of Athena's quota. */
    REPORTS,
    /** Housekeeping's other tasks, such as the close and snapshots. */
    TASKS,
    /** Notices of standard log files, for the rollup function. */
    LOG_FILES;

    /** A message moves to the dead-letter queue after this many deliveries. */
    public static final int MAX_RECEIVES = 5;
}
