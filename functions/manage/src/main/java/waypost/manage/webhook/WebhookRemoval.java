package waypost.manage.webhook;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import waypost.core.storage.Page;
import waypost.management.api.Warning;
import waypost.management.text.Plural;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.EventType;

/** What deleting a webhook would do. */
public record WebhookRemoval(
        @JsonPropertyDescription("Deliveries that are waiting or being retried, and would never be sent")
        int pendingDeliveries,

        @JsonPropertyDescription("Whether the log was too long to read, so that there may be more")
        boolean atLeast,

        List<Warning> warnings) {
    static WebhookRemoval of(Page<Delivery> pending) {
        int count = pending.items().size();
        boolean atLeast = pending.nextCursor() != null;
        if (count == 0) {
            return new WebhookRemoval(0, atLeast, List.of());
        }
        boolean clicks =
                pending.items().stream().anyMatch(delivery -> delivery.message().type() == EventType.CLICKS);
        String detail = "%s%s still waiting, and will never be sent.%s"
                .formatted(
                        atLeast ? "At least " : "",
                        Plural.of(count, "delivery is", "deliveries are"),
                        clicks ? " Nor will the clicks that have come since." : "");
        return new WebhookRemoval(count, atLeast, List.of(new Warning("deliveries_dropped", detail)));
    }
}
