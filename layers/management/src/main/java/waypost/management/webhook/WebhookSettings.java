package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a brand may change of a webhook. */
public record WebhookSettings(
        @JsonProperty("url") String url,
        @JsonProperty("events") List<EventType> events,
        @JsonProperty("description") @Nullable String description,
        @JsonProperty("enabled") boolean enabled,
        @JsonProperty("filter") @Nullable WebhookFilter filter) {}
