package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;

/** A webhook as the API shows it. */
public record WebhookView(
        String id,
        String url,
        List<EventType> events,
        @Nullable String description,

        @JsonPropertyDescription("An answer of 410 from the receiver turns this off")
        boolean enabled,

        @JsonPropertyDescription("The signing secret, shown only when it is made") @Nullable
        String secret,

        @JsonPropertyDescription("Until when the secret before the last rotation also signs") @Nullable
        Instant previousSecretExpiresAt,

        Instant createdAt,
        long version,

        @JsonPropertyDescription("Present while deliveries wait because the receiver timed out or asked for time")
        @Nullable
        SetAsideView setAside,

        @JsonPropertyDescription("Present from a failed attempt until one succeeds or the address changes") @Nullable
        FailingView failing,

        @JsonPropertyDescription("Null if the webhook is not narrowed") @Nullable
        WebhookFilter filter,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Warning> warnings) {
    public record FailingView(
            Instant since,

            @JsonPropertyDescription("Why the latest attempt failed")
            String error) {}

    public record SetAsideView(
            SetAside.Reason reason,
            Instant since,

            @JsonPropertyDescription("The earliest that a delivery is tried again, unless someone asks")
            Instant until) {}

    /** For the audit log, which records settings and not how the receiver was doing. */
    public static WebhookView of(Webhook webhook) {
        return of(webhook, Outbox.empty(webhook.brandId()));
    }

    public static WebhookView of(Webhook webhook, Outbox outbox) {
        return of(webhook, outbox, null);
    }

    public static WebhookView withSecret(Webhook webhook, Outbox outbox) {
        return of(webhook, outbox, webhook.signer().secret());
    }

    private static WebhookView of(Webhook webhook, Outbox outbox, @Nullable String secret) {
        WebhookSettings settings = webhook.settings();
        Signer.Retiring previous = webhook.signer().previous();
        return new WebhookView(
                webhook.id(),
                settings.url(),
                settings.events(),
                settings.description(),
                settings.enabled(),
                secret,
                previous == null ? null : previous.until(),
                webhook.createdAt(),
                webhook.version(),
                outbox.setAside(webhook)
                        .map(aside -> new SetAsideView(aside.reason(), aside.since(), aside.until()))
                        .orElse(null),
                outbox.failing(webhook)
                        .map(run -> new FailingView(run.since(), run.error()))
                        .orElse(null),
                settings.filter(),
                webhook.filter().warningsFor(settings.events()));
    }
}
