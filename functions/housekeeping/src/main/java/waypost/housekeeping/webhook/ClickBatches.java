package waypost.housekeeping.webhook;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.FeedClick;
import waypost.core.storage.Page;
import waypost.core.storage.Tokens;
import waypost.core.storage.Versioned;
import waypost.management.webhook.Bookmark;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Webhook;

/**
 * Cuts a webhook's clicks into batches, one at a time. While a receiver is down its clicks wait in the feed, so it gets
 * one batch's retries rather than thousands, and everything in order when it is back.
 */
public final class ClickBatches {
    /** Usually under the 100 KB that some web frameworks take by default. */
    private static final int MAX_CLICKS = 250;

    private final DeliveryRepository deliveries;
    private final ClickFeed feed;
    private final WebhookDispatcher dispatcher;
    private final Clock clock;

    public ClickBatches(DeliveryRepository deliveries, ClickFeed feed, WebhookDispatcher dispatcher, Clock clock) {
        this.deliveries = deliveries;
        this.feed = feed;
        this.dispatcher = dispatcher;
        this.clock = clock;
    }

    /** Gives whether there may be more to send now. */
    boolean sendNext(Webhook webhook) {
        Optional<Versioned<Bookmark>> stored = deliveries.bookmark(webhook.id());
        if (stored.isEmpty()) {
            return false;
        }
        Bookmark bookmark = stored.get().value();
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
        if (!deliveries.saveBatch(delivery, stored.get(), requireNonNull(page.nextCursor()))) {
            return false;
        }
        dispatcher.attemptBatch(delivery, page.items());
        return true;
    }

    private boolean isUnsettled(Webhook webhook, @Nullable String deliveryId) {
        return deliveryId != null
                && deliveries
                        .find(new Delivery.Address(webhook.id(), deliveryId))
                        .filter(delivery -> delivery.state() == Delivery.State.PENDING)
                        .isPresent();
    }
}
