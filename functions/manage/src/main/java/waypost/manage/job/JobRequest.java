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

        @JsonPropertyDescription("Only for text that is not UTF-8, UTF-16 or Windows-1252") @Nullable
        String encoding,

        @JsonPropertyDescription("Only for a workbook with rows on several sheets") @Nullable
        String sheet,

        @JsonPropertyDescription("The upload's name, for lists. The result is named after it") @Nullable
        String fileName,

        @JsonPropertyDescription(FileOptions.FORMAT_HELP) @Nullable
        ResultFormat resultFormat) {
    FileOptions options() {
        return FileOptions.of(fileName, resultFormat);
    }
}
