package waypost.webhook;

import org.jspecify.annotations.Nullable;
import waypost.storage.Item;
import waypost.storage.Key;
import waypost.storage.TableName;

/**
 * How far into the click feed a webhook's batches have been cut.
 *
 * @param lastDeliveryId the batch that must settle before another is cut
 */
public record Bookmark(String cursor, @Nullable String lastDeliveryId) {

    public static Key storageKey(String webhookId) {
        return TableName.CONTROL.key("bookmark#" + webhookId);
    }

    public Item toItem(String webhookId) {
        return Item.of(storageKey(webhookId), this);
    }
}
