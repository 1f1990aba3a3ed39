package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** A new name for a tag or a folder. If that name is in use, the two are merged. */
public record RenameRequest(
        String from,
        String to,

        @JsonPropertyDescription("Say what would change, and change nothing") @Nullable
        Boolean dryRun) {}
