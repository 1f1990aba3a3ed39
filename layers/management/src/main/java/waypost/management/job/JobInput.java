package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's file comes from, and which jobs take it from this one. An upload can be replaced for as long as its
 * address lasts, so a dry run reads a copy, and a job that is started from the dry run copies that in turn.
 *
 * @param copy the name of the job's own copy, once it is made
 * @param dryRunId the dry run whose file this job takes
 * @param runId the latest job that was started from this dry run to make links
 * @param recheckId the latest dry run that was started from this one
 */
public record JobInput(
        @JsonProperty("copy") @Nullable String copy,
        @JsonProperty("dryRunId") @Nullable String dryRunId,
        @JsonProperty("runId") @Nullable String runId,
        @JsonProperty("recheckId") @Nullable String recheckId) {
    static final JobInput UPLOAD = new JobInput(null, null, null, null);

    static JobInput from(String dryRunId) {
        return new JobInput(null, dryRunId, null, null);
    }

    public JobInput withCopy(String name) {
        return new JobInput(name, dryRunId, runId, recheckId);
    }

    public JobInput withRun(@Nullable String id) {
        return new JobInput(copy, dryRunId, id, recheckId);
    }

    JobInput withRecheck(String id) {
        return new JobInput(copy, dryRunId, runId, id);
    }
}
