package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.job.FileOptions;
import waypost.management.job.JobSpec;
import waypost.management.job.LinkChange;
import waypost.management.job.LinkSelection;
import waypost.management.job.ResultFormat;

/** An edit of many links. */
public record EditRequest(
        @JsonPropertyDescription("Required, unless moveHost or fromFile says which links") @Nullable
        LinkSelection where,

        @JsonPropertyDescription("A merge patch, as for one link") @Nullable
        JsonNode set,

        List<String> addTags,
        List<String> removeTags,
        LinkChange.@Nullable Action action,

        @JsonPropertyDescription("Gives every destination on one host, in rules, split, fallback and apps too, another")
        LinkChange.@Nullable Replacement moveHost,

        @JsonPropertyDescription("Say what would change, and change nothing") @Nullable
        Boolean dryRun,

        @JsonPropertyDescription("Apply an edited export instead. The job waits for its file, as an import does")
        @Nullable
        Boolean fromFile,

        @JsonPropertyDescription("For a file: how to read a date such as 01/02/2026")
        JobSpec.@Nullable DateOrder dateOrder,

        @JsonPropertyDescription(FileOptions.ENCODING_HELP) @Nullable
        String encoding,

        @JsonPropertyDescription(FileOptions.SHEET_HELP) @Nullable
        String sheet,

        @JsonPropertyDescription("The upload's name, or without an upload the result's") @Nullable
        String fileName,

        @JsonPropertyDescription(FileOptions.FORMAT_HELP) @Nullable
        ResultFormat resultFormat) {
    FileOptions options() {
        return FileOptions.of(fileName, resultFormat);
    }
}
