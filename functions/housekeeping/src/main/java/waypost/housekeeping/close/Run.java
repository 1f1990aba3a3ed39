package waypost.housekeeping.close;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.storage.Key;
import waypost.storage.TableName;

/**
 * The close in progress. There is one at a time, since a day's uniques depend on the days before it.
 *
 * @param mark the log's, when the run started
 * @param skipped later days that wait for a close of their own, and so need no care from this one
 * @param files names the run's Parquet files, once they are written
 */
record Run(
        String id,
        LocalDate day,
        int revision,
        Instant startedAt,
        String mark,
        Set<LocalDate> skipped,
        Step step,
        Instant stepAt,
        Instant sentAt,
        @Nullable String files) {
    static final Key KEY = TableName.CONTROL.key("close");

    /** Each is a task of its own, with Lambda's 15 minutes to itself. With the tick they make a chain of six. */
    enum Step {
        JUDGE,
        WRITE,
        PLAN,
        SETTLE,
        FINISH
    }

    Run at(Step next, Instant now) {
        return new Run(id, day, revision, startedAt, mark, skipped, next, now, now, files);
    }

    Run sentAgain(Instant now) {
        return new Run(id, day, revision, startedAt, mark, skipped, step, stepAt, now, files);
    }

    Run withFiles(String written) {
        return new Run(id, day, revision, startedAt, mark, skipped, step, stepAt, sentAt, written);
    }
}
