package waypost.manage.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.EventType;

/** A delivery as the log shows it. */
public record DeliveryView(
        @JsonPropertyDescription("The webhook-id header of each attempt")
        String id,

        EventType type,
        Instant createdAt,
        Delivery.State state,

        @JsonPropertyDescription("Null on a pending delivery that waits its turn, or for its receiver") @Nullable
        Instant nextAttemptAt,

        @JsonPropertyDescription("Oldest first") List<Delivery.Attempt> attempts,

        @JsonPropertyDescription("The message's data, except for a batch of clicks") @Nullable
        JsonNode data,

        @JsonPropertyDescription("How many clicks a batch has") @Nullable
        Integer clicks,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings) {
    public static DeliveryView of(Delivery delivery) {
        return of(delivery, List.of());
    }

    static DeliveryView of(Delivery delivery, List<Warning> warnings) {
        Delivery.Message message = delivery.message();
        return new DeliveryView(
                delivery.id(),
                message.type(),
                message.at(),
                delivery.state(),
                delivery.dueAt(),
                delivery.attempts(),
                message.data(),
                message.batch() == null ? null : message.batch().clicks(),
                warnings);
    }
}
