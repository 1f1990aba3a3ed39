package waypost.core.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a campaign's owner may change. */
public record CampaignSettings(
        @JsonProperty("name") String name,
        @JsonProperty("destination") Template destination,
        @JsonProperty("sendAt") @Nullable Instant sendAt,
        @JsonProperty("expiresAt") @Nullable Instant expiresAt) {}
