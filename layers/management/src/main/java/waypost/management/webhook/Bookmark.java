package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;

/**
 * How far into the click feed a webhook's batches have been cut.
 *
 * @param lastDeliveryId the batch that must settle before another is cut
 */
public record Bookmark(
        @JsonProperty("cursor") String cursor,
        @JsonProperty("lastDeliveryId") @Nullable String lastDeliveryId) implements Stored {}
