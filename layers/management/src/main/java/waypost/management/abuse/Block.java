package waypost.management.abuse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.stop.Hold;
import waypost.core.storage.Stored;
import waypost.management.url.Evidence;

/** The record of a block. What the redirect acts on is its {@link Hold}, on the target's item or on the stop list. */
public record Block(
        @JsonProperty("id") String id,
        @JsonProperty("target") BlockTarget target,
        @JsonProperty("reason") String reason,
        @JsonProperty("evidence") @Nullable Evidence evidence,
        @JsonProperty("keyId") String keyId,
        @JsonProperty("createdAt") Instant createdAt)
        implements Stored {
    /** The task that tells each brand of its links to a host or page that has been blocked. Its body is the block. */
    public static final String ANNOUNCE_TASK = "announce-host-block";

    Block withReason(String newReason) {
        return new Block(id, target, newReason, evidence, keyId, createdAt);
    }

    public Hold hold() {
        return new Hold(id, reason);
    }
}
