package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;
import waypost.management.job.FileOptions;
import waypost.management.job.ResultFormat;

/** Options for one file of a campaign's recipients. */
public record JobRequest(
        @JsonPropertyDescription("Report every error and make no link") @Nullable
        Boolean dryRun,

        @JsonPropertyDescription("An SMS text to measure, with {link} and any {column} in it") @Nullable
        String message,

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
