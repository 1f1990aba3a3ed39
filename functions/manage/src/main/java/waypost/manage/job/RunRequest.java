package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.management.job.ResultFormat;

/** How to run a dry run's file. Nothing here changes how the file is read. */
public record RunRequest(
        @JsonPropertyDescription("Check the file again, as after a change to the campaign, and make no link") @Nullable
        Boolean dryRun,

        @JsonPropertyDescription("That of the dry run by default") @Nullable
        ResultFormat resultFormat) {}
