package waypost.audit;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One change, with the thing as the API showed it before and after. */
public record AuditEntry(
        Instant at,

        @JsonPropertyDescription("The API key that made the change, or 'operator', 'screening' or 'system'")
        String keyId,

        @JsonPropertyDescription("Such as link.edited") String action,
        String brandId,

        @JsonPropertyDescription("The id of what changed; DOMAIN/CODE for a link, with ~ for the shared domain")
        String subject,

        @Nullable JsonNode before,
        @Nullable JsonNode after) {}
