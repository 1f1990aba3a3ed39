package waypost.management.webhook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import waypost.core.storage.Stored;

/** An address that a brand wants to be told things at. */
public record Webhook(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("terms") WebhookSettings settings,
        @JsonProperty("signer") Signer signer,
        @JsonProperty("version") long version)
        implements Stored {
    public boolean takes(EventType type) {
        return settings.enabled() && settings.events().contains(type);
    }

    public WebhookFilter filter() {
        return requireNonNullElse(settings.filter(), WebhookFilter.NONE);
    }

    public Webhook changed(WebhookSettings newSettings, Signer newSigner) {
        return new Webhook(id, brandId, createdAt, newSettings, newSigner, version + 1);
    }

    public Webhook disabled() {
        return changed(
                new WebhookSettings(
                        settings.url(), settings.events(), settings.description(), false, settings.filter()),
                signer);
    }
}
