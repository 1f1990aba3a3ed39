package waypost.management.url;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.stop.Hold;

/** What screening found. */
public record Evidence(
        @JsonProperty("source") @JsonPropertyDescription("The feed's name, or webrisk")
        String source,

        @JsonProperty("entry") @JsonPropertyDescription("The listed host or URL that matched")
        String entry,

        @JsonProperty("threat") @JsonPropertyDescription("The kind of threat, where the source says") @Nullable
        String threat,

        @JsonProperty("seenAt") Instant seenAt) {
    public String reason() {
        String reason = "Listed as unsafe by " + source + (threat == null ? "" : " (" + threat + ")");
        return reason.substring(0, Math.min(reason.length(), Hold.MAX_REASON_LENGTH));
    }
}
