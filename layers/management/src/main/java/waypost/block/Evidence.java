package waypost.block;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.link.Hold;

/** What screening found. */
public record Evidence(
        @JsonPropertyDescription("The feed's name, or webrisk")
        String source,

        @JsonPropertyDescription("The listed host or URL that matched")
        String entry,

        @JsonPropertyDescription("The kind of threat, where the source says") @Nullable
        String threat,

        Instant seenAt) {

    public String reason() {
        String reason = "Listed as unsafe by " + source + (threat == null ? "" : " (" + threat + ")");
        return reason.substring(0, Math.min(reason.length(), Hold.MAX_REASON_LENGTH));
    }
}
