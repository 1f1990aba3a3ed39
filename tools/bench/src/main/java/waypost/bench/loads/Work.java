package waypost.bench.loads;

import waypost.kit.bed.Bill;

/** The kinds of work on a bill. A function or a task belongs to one of them. */
enum Work {
    REDIRECT,
    ROLLUP,
    COUNTER,
    FEED,
    LOG_COMPACTION,
    CLOSE,
    SNAPSHOTS,
    OTHER_TASKS,

    /** The benchmark's own requests. */
    UNBILLED;

    static Work of(String function) {
        return switch (function) {
            case "redirect" -> REDIRECT;
            case "rollup", "log-files" -> ROLLUP;
            case "counter" -> COUNTER;
            case "send-clicks", "send-link-events", "send-outbox", "retry-webhooks" -> FEED;
            case "compact-log" -> LOG_COMPACTION;
            case "close-step" -> CLOSE;
            case "snapshot-links", "snapshot-brand" -> SNAPSHOTS;
            case SimulatedStack.OBSERVER, Origin.UNSAMPLED -> UNBILLED;
            default -> OTHER_TASKS;
        };
    }

    Bill in(Bill bill) {
        return bill.where(line -> of(line.function()) == this);
    }
}
