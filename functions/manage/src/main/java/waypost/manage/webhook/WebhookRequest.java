package waypost.manage.webhook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Checks;
import waypost.management.webhook.EventType;
import waypost.management.webhook.ReceiverPolicy;
import waypost.management.webhook.WebhookFilter;
import waypost.management.webhook.WebhookSettings;

/** What a brand says about a webhook. */
public record WebhookRequest(
        @JsonPropertyDescription("Takes a POST of JSON, and answers 2xx within 15 seconds")
        String url,

        @JsonPropertyDescription("What to send. If empty, all but link.created, link.updated and link.deleted")
        List<EventType> events,

        @Nullable String description,
        @JsonPropertyDescription("True if absent") @Nullable Boolean enabled,

        @JsonPropertyDescription("Narrows the events to some links, or the clicks to people") @Nullable
        WebhookFilter filter) {
    private static final int MAX_DESCRIPTION_LENGTH = 200;
    private static final int MAX_FILTER_NAMES = 50;
    private static final int MAX_NAME_LENGTH = 64;

    public static WebhookRequest of(WebhookSettings settings) {
        return new WebhookRequest(
                settings.url(), settings.events(), settings.description(), settings.enabled(), settings.filter());
    }

    /** The default events are spelt out, so that the webhook shows what it gets. */
    public WebhookSettings check(ReceiverPolicy policy) {
        return new WebhookSettings(
                policy.checkUrl("url", url),
                Arrays.stream(EventType.values())
                        .filter(type -> events.isEmpty() ? EventType.DEFAULTS.contains(type) : events.contains(type))
                        .toList(),
                Checks.optionalText("description", description, MAX_DESCRIPTION_LENGTH),
                requireNonNullElse(enabled, true),
                filter == null ? null : check(filter));
    }

    private static @Nullable WebhookFilter check(WebhookFilter filter) {
        WebhookFilter checked = new WebhookFilter(
                names("filter.folders", filter.folders()),
                names("filter.tags", filter.tags()),
                names("filter.campaignIds", filter.campaignIds()),
                filter.leavesOutBots());
        return checked.equals(WebhookFilter.NONE) ? null : checked;
    }

    private static List<String> names(String field, List<String> names) {
        return Checks.each(field, names, MAX_FILTER_NAMES, (_, name) -> Checks.text(field, name, MAX_NAME_LENGTH))
                .stream()
                .distinct()
                .toList();
    }
}
