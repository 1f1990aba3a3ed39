package waypost.housekeeping.webhook;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.FeedClick;
import waypost.core.backend.Backend;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.Tables;
import waypost.core.storage.Tokens;
import waypost.core.storage.Write;
import waypost.management.webhook.Bookmark;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Webhook;

/**
 * Cuts a webhook's clicks into batches, one at a time. While a receiver is down its clicks wait in the feed, so it gets
 * one batch's retries rather than thousands, and everything in order when it is back.
 */
final class ClickBatches {
    /** Usually under the 100 KB that some web frameworks take by default. */
    private static final int MAX_CLICKS = 250;

    private final Tables tables;
    private final Clock clock;
    private final ClickFeed feed;
    private final WebhookDispatcher dispatcher;

    ClickBatches(Backend backend, WebhookDispatcher dispatcher) {
        this.tables = backend.tables();
        this.clock = backend.clock();
        this.feed = new ClickFeed(backend);
        this.dispatcher = dispatcher;
    }

    /** Gives whether there may be more to send now. */
    boolean sendNext(Webhook webhook) {
        Optional<Item> stored = tables.get(Bookmark.storageKey(webhook.id()));
        if (stored.isEmpty()) {
            return false;
        }
        Bookmark bookmark = stored.get().read(Bookmark.class);
        if (isUnsettled(webhook, bookmark.lastDeliveryId())) {
            return false;
        }
        Page<FeedClick> page = feed.read(webhook.brandId(), bookmark.cursor(), MAX_CLICKS);
        if (page.items().isEmpty()) {
            return false;
        }
        Instant now = clock.instant();
        Delivery.Batch batch =
                new Delivery.Batch(bookmark.cursor(), page.items().size());
        Delivery delivery = Delivery.create(
                Tokens.id("msg"), webhook, new Delivery.Message(EventType.CLICKS, now, null, batch), now);
        Bookmark moved = new Bookmark(requireNonNull(page.nextCursor()), delivery.id());
        // Together, so that a click is always either ahead of the bookmark or in a delivery.
        if (!tables.transact(
                List.of(delivery.write(), Write.after(stored.get().version(), moved.toItem(webhook.id()))))) {
            return false;
        }
        dispatcher.attemptBatch(delivery, page.items());
        return true;
    }

    private boolean isUnsettled(Webhook webhook, @Nullable String deliveryId) {
        return deliveryId != null
                && dispatcher
                        .find(new Delivery.Address(webhook.id(), deliveryId))
                        .filter(delivery -> delivery.state() == Delivery.State.PENDING)
                        .isPresent();
    }
}
