package waypost.manage.webhook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Checks;
import waypost.management.webhook.EventType;
import waypost.management.webhook.ReceiverPolicy;
import waypost.management.webhook.WebhookSettings;

/** What a brand says about a webhook. */
public record WebhookRequest(
        @JsonPropertyDescription("Takes a POST of JSON, and answers 2xx within 10 seconds")
        String url,

        @JsonPropertyDescription("What to send; everything if empty")
        List<EventType> events,

        @Nullable String description,
        @JsonPropertyDescription("True if absent") @Nullable Boolean enabled) {
    private static final int MAX_DESCRIPTION_LENGTH = 200;

    public static WebhookRequest of(WebhookSettings settings) {
        return new WebhookRequest(settings.url(), settings.events(), settings.description(), settings.enabled());
    }

    /** "Everything" is spelt out, so that a type added later reaches no receiver that has not asked for it. */
    public WebhookSettings check(ReceiverPolicy policy) {
        return new WebhookSettings(
                policy.checkUrl("url", url),
                Arrays.stream(EventType.values())
                        .filter(type -> events.isEmpty() ? type != EventType.PING : events.contains(type))
                        .toList(),
                Checks.optionalText("description", description, MAX_DESCRIPTION_LENGTH),
                requireNonNullElse(enabled, true));
    }
}
