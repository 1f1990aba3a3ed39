package waypost.manage.job;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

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

        @JsonPropertyDescription("Exclusive") @Nullable Instant to) {
    public enum ExportType {
        LINKS,
        CLICKS,
        TAPPED,
        UNTAPPED
    }
}
