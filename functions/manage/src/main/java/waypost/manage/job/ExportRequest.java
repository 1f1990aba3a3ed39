package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.management.job.FileOptions;
import waypost.management.job.ResultFormat;

/** What to export. */
public record ExportRequest(
        @JsonPropertyDescription("links by default") @Nullable
        ExportType type,

        @JsonPropertyDescription("Required for tapped and untapped") @Nullable
        String campaignId,

        @JsonPropertyDescription("For tapped and untapped: only this job's rows") @Nullable
        String jobId,

        @JsonPropertyDescription("For links and clicks; clicks default to the 30 days before 'to'") @Nullable
        Instant from,

        @JsonPropertyDescription("Exclusive") @Nullable Instant to,

        @JsonPropertyDescription("The result's name. Its extension follows the format") @Nullable
        String fileName,

        @JsonPropertyDescription(FileOptions.FORMAT_HELP) @Nullable
        ResultFormat resultFormat) {
    FileOptions options() {
        return FileOptions.of(fileName, resultFormat);
    }

    public enum ExportType {
        LINKS,
        CLICKS,
        TAPPED,
        UNTAPPED
    }
}
