package waypost.webhook;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.storage.Index;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.Query;
import waypost.storage.TableName;

/** An address that a brand wants to be told things at. */
public record Webhook(String id, String brandId, Instant createdAt, Terms terms, Signer signer, long version) {
    public static final int MAX_PER_BRAND = 20;

    /** What the brand may change. */
    public record Terms(
            String url, List<EventType> events, @Nullable String description, boolean enabled) {}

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
        return terms.enabled() && terms.events().contains(type);
    }

    public Webhook changed(Terms newTerms, Signer newSigner) {
        return new Webhook(id, brandId, createdAt, newTerms, newSigner, version + 1);
    }

    public Webhook disabled() {
        return changed(new Terms(terms.url(), terms.events(), terms.description(), false), signer);
    }

    Item toItem() {
        Item item = Item.of(storageKey(brandId, id), this).withVersion(version);
        return takes(EventType.CLICKS) ? item.indexed(Index.BY_TOPIC, "click-webhooks", id) : item;
    }
}
