package waypost.core.storage;

/** The queues, each of which has a dead-letter queue. */
public enum QueueName {
    /** Steps of jobs, for the bulk function. */
    JOBS,
    /** Background tasks, for the housekeeping function. */
    TASKS,
    /** Notices of standard log files, for the rollup function. */
    LOG_FILES;

    /** A message moves to the dead-letter queue after this many deliveries. */
    public static final int MAX_RECEIVES = 5;
}
