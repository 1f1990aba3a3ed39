package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who or what made a link, and when. It never changes, and it is the first entry of the link's history.
 *
 * @param ticket unique to this request, so that after a lost reply it can tell whether the stored link is its own
 * @param keyId the API key that asked; none on a job's link, where the job has it
 * @param jobId the job that made the link, which keeps it out of every index
 * @param earlierClicks the total that an imported link had elsewhere
 * @param recipient only where a campaign has a key or a split, or is a reminder
 */
public record Creation(
        @JsonProperty("ticket") String ticket,
        @JsonProperty("at") Instant at,
        @JsonProperty("keyId") @Nullable String keyId,
        @JsonProperty("jobId") @Nullable String jobId,
        @JsonProperty("earlierClicks") @Nullable Long earlierClicks,
        @JsonProperty("recipient") @Nullable Recipient recipient) {

    public Creation(
            String ticket, Instant at, @Nullable String keyId, @Nullable String jobId, @Nullable Long earlierClicks) {
        this(ticket, at, keyId, jobId, earlierClicks, null);
    }

    public Recipient recipientOrUnknown() {
        return recipient == null ? Recipient.UNKNOWN : recipient;
    }
}
