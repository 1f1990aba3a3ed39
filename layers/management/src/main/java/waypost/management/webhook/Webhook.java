package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Index;
import waypost.core.storage.Item;
import waypost.core.storage.Key;
import waypost.core.storage.Query;
import waypost.core.storage.TableName;

/** An address that a brand wants to be told things at. */
public record Webhook(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("createdAt") Instant createdAt,
        @JsonProperty("terms") WebhookSettings settings,
        @JsonProperty("signer") Signer signer,
        @JsonProperty("version") long version) {
    public static final int MAX_PER_BRAND = 20;

    /** What the brand may change. */
    public record WebhookSettings(
            @JsonProperty("url") String url,
            @JsonProperty("events") List<EventType> events,
            @JsonProperty("description") @Nullable String description,
            @JsonProperty("enabled") boolean enabled) {}

    public static Key storageKey(String brandId, String id) {
        return TableName.CONTROL.key("webhooks#" + brandId, id);
    }

    public static Query ofBrand(String brandId) {
        return Query.of(TableName.CONTROL, "webhooks#" + brandId);
    }

    /** The webhooks of every brand that take clicks. */
    public static Query takingClicks() {
        return Query.of(TableName.CONTROL, Index.BY_TOPIC, "click-webhooks");
    }

    public boolean takes(EventType type) {
        return settings.enabled() && settings.events().contains(type);
    }

    public Webhook changed(WebhookSettings newSettings, Signer newSigner) {
        return new Webhook(id, brandId, createdAt, newSettings, newSigner, version + 1);
    }

    public Webhook disabled() {
        return changed(new WebhookSettings(settings.url(), settings.events(), settings.description(), false), signer);
    }

    Item toItem() {
        Item item = Item.of(storageKey(brandId, id), this).withVersion(version);
        return takes(EventType.CLICKS) ? item.indexed(Index.BY_TOPIC, "click-webhooks", id) : item;
    }
}
