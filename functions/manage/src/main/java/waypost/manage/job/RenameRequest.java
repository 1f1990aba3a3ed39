package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.management.job.FileOptions;
import waypost.management.job.ResultFormat;

/** A new name for a tag or a folder. If that name is in use, the two are merged. */
public record RenameRequest(
        String from,
        String to,

        @JsonPropertyDescription("Say what would change, and change nothing") @Nullable
        Boolean dryRun,

        @JsonPropertyDescription(FileOptions.FORMAT_HELP) @Nullable
        ResultFormat resultFormat) {
    FileOptions options() {
        return FileOptions.of(null, resultFormat);
    }
}
