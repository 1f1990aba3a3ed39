package waypost.manage.campaign;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A campaign as its owner asks for it. */
public record CampaignRequest(
        String name,

        @JsonPropertyDescription("A template, such as https://shop.example/sale?c={customer_id}")
        String destination,

        @Nullable String domain,

        @JsonPropertyDescription("An SMS sender header, which makes the paths /SENDER/CODE") @Nullable
        String sender,

        @Nullable Instant sendAt,

        @JsonPropertyDescription("90 days after sendAt, or after creation, if absent; never, if null") @Nullable
        Instant expiresAt) {}
