package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.management.job.FileOptions;
import waypost.management.job.JobSpec;
import waypost.management.job.ResultFormat;

/** Options for one file from another shortener. */
public record ImportRequest(
        @JsonPropertyDescription(
                "A verified domain for every link; else each stays on its own domain if the brand has it, or goes to the shared one")
        @Nullable
        String domain,

        @JsonPropertyDescription("Report every error and make no link") @Nullable
        Boolean dryRun,

        @JsonPropertyDescription("How to read a date such as 01/02/2026")
        JobSpec.@Nullable DateOrder dateOrder,

        @JsonPropertyDescription(FileOptions.ENCODING_HELP) @Nullable
        String encoding,

        @JsonPropertyDescription(FileOptions.SHEET_HELP) @Nullable
        String sheet,

        @JsonPropertyDescription(FileOptions.NAME_HELP) @Nullable
        String fileName,

        @JsonPropertyDescription(FileOptions.FORMAT_HELP) @Nullable
        ResultFormat resultFormat) {
    FileOptions options() {
        return FileOptions.of(fileName, resultFormat);
    }
}
