package waypost.housekeeping.close;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * The close in progress. There is one at a time, since a day's uniques depend on the days before it.
 *
 * @param logVersion the version that the day's click log had when the run started
 * @param skipped later days that wait for a close of their own, whose uniques this run therefore does not correct
 * @param files names the run's Parquet files, once they are written
 */
public record CloseRun(
        @JsonProperty("id") String id,
        @JsonProperty("day") LocalDate day,
        @JsonProperty("revision") int revision,
        @JsonProperty("startedAt") Instant startedAt,
        @JsonProperty("mark") String logVersion,
        @JsonProperty("skipped") Set<LocalDate> skipped,
        @JsonProperty("step") Step step,
        @JsonProperty("stepAt") Instant stepAt,
        @JsonProperty("sentAt") Instant sentAt,
        @JsonProperty("files") @Nullable String files)
        implements Stored {
    static final Key KEY = TableName.CONTROL.key("close");

    /** Each is a task of its own, with Lambda's 15 minutes to itself. With the schedule's task they make a chain of six invocations, which is under Lambda's recursion limit. */
    public enum Step {
        @JsonProperty("judge")
        CLASSIFY,
        @JsonProperty("write")
        WRITE,
        @JsonProperty("plan")
        PLAN,
        @JsonProperty("settle")
        SETTLE,
        @JsonProperty("finish")
        FINISH
    }

    CloseRun at(Step next, Instant now) {
        return new CloseRun(id, day, revision, startedAt, logVersion, skipped, next, now, now, files);
    }

    CloseRun sentAgain(Instant now) {
        return new CloseRun(id, day, revision, startedAt, logVersion, skipped, step, stepAt, now, files);
    }

    CloseRun withFiles(String written) {
        return new CloseRun(id, day, revision, startedAt, logVersion, skipped, step, stepAt, sentAt, written);
    }
}
