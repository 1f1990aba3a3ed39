package waypost.manage.warehouse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;

/** Where the operator can put a log file, to have it read into the click log. */
public record Replay(
        String id,

        @JsonPropertyDescription("PUT one CloudFront standard log file here: legacy or v2, gzipped or not")
        String uploadUrl,

        Instant uploadExpiresAt) {}
