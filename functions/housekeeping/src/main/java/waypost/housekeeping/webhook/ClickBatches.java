package waypost.housekeeping.webhook;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.FeedClick;
import waypost.core.storage.Page;
import waypost.core.storage.Tokens;
import waypost.core.storage.Versioned;
import waypost.management.webhook.Bookmark;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Outbox;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.SetAside;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/**
 * Cuts a webhook's clicks into batches, one at a time. While a receiver is down its clicks wait in the feed, so it gets
 * one batch's retries rather than thousands, and everything in order when it is back.
 */
public final class ClickBatches {
    /** Usually under the 100 KB that some web frameworks take by default. */
    private static final int MAX_CLICKS = 250;

    /** Each read holds a piece of the feed in memory. */
    private static final int READS_AT_ONCE = 16;

    /** Far longer than it takes to try a batch and store its delivery. */
    private static final Duration FIRST_ATTEMPT = Duration.ofMinutes(1);

    private final Semaphore reads = new Semaphore(READS_AT_ONCE);
    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final OutboxRepository outboxes;
    private final ClickFeed feed;
    private final WebhookDispatcher dispatcher;
    private final Clock clock;

    public ClickBatches(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            OutboxRepository outboxes,
            ClickFeed feed,
            WebhookDispatcher dispatcher,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.outboxes = outboxes;
        this.feed = feed;
        this.dispatcher = dispatcher;
        this.clock = clock;
    }

    /** Gives whether there may be more to send now. */
    boolean sendNext(Webhook listed) {
        Optional<Versioned<Bookmark>> stored = deliveries.bookmark(listed.id());
        if (stored.isEmpty()) {
            return false;
        }
        Bookmark bookmark = stored.get().value();
        if (!settleLast(listed, bookmark)) {
            return false;
        }
        Page<FeedClick> page = read(listed.brandId(), bookmark.cursor());
        if (page.items().isEmpty()) {
            return false;
        }
        return webhooks.find(listed.brandId(), listed.id())
                .filter(webhook -> webhook.takes(EventType.CLICKS))
                .map(webhook -> send(webhook, stored.get(), page))
                .orElse(false);
    }

    private boolean send(Webhook webhook, Versioned<Bookmark> bookmark, Page<FeedClick> page) {
        Instant now = clock.instant();
        Outbox outbox = outboxes.get(webhook.brandId());
        Optional<SetAside> aside = outbox.setAside(webhook);
        if (aside.isPresent() && !aside.get().isOver(now)) {
            return false;
        }
        Delivery.Batch batch =
                new Delivery.Batch(bookmark.value().cursor(), page.items().size());
        Delivery delivery = Delivery.createUnstored(
                Tokens.id("msg"), webhook, new Delivery.Message(EventType.CLICKS, now, null, batch));
        if (!deliveries.claimBatch(delivery, bookmark, requireNonNull(page.nextCursor()))) {
            return false;
        }
        dispatcher.attemptBatch(webhook, outbox, delivery, page.items());
        return true;
    }

    private Page<FeedClick> read(String brandId, String cursor) {
        reads.acquireUninterruptibly();
        try {
            return feed.read(brandId, cursor, MAX_CLICKS);
        } finally {
            reads.release();
        }
    }

    /** Gives whether the last batch has settled. One whose run died before storing it is stored now, to be retried. */
    private boolean settleLast(Webhook webhook, Bookmark bookmark) {
        String id = bookmark.lastDeliveryId();
        if (id == null) {
            return true;
        }
        Optional<Delivery> stored = deliveries.find(new Delivery.Address(webhook.id(), id));
        Delivery.Message message = bookmark.lastMessage();
        if (stored.isPresent() || message == null) {
            return stored.filter(last -> last.state() == Delivery.State.PENDING).isEmpty();
        }
        Instant now = clock.instant();
        Duration age = Duration.between(message.at(), now);
        if (age.plus(FIRST_ATTEMPT).compareTo(DeliveryRepository.KEPT_FOR) > 0) {
            // It has left the log, as its clicks have left the feed.
            return true;
        }
        if (age.abs().compareTo(FIRST_ATTEMPT) > 0) {
            deliveries.save(Delivery.create(id, webhook, message, now));
        }
        return false;
    }
}
