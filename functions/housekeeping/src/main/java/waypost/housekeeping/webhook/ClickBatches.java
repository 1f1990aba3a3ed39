package waypost.housekeeping.webhook;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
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
    /** Far longer than it takes to try a batch and store its delivery. */
    private static final Duration FIRST_ATTEMPT = Duration.ofMinutes(1);

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final OutboxRepository outboxes;
    private final BatchReader reader;
    private final WebhookDispatcher dispatcher;
    private final Clock clock;

    public ClickBatches(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            OutboxRepository outboxes,
            BatchReader reader,
            WebhookDispatcher dispatcher,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.outboxes = outboxes;
        this.reader = reader;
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
        BatchReader.Stretch stretch = reader.next(listed, bookmark.cursor());
        if (stretch.lines() == 0) {
            return false;
        }
        return webhooks.find(listed.brandId(), listed.id())
                .filter(webhook -> webhook.takes(EventType.CLICKS))
                // A changed filter holds from the next run, whose list of webhooks has it.
                .filter(webhook -> webhook.filter().equals(listed.filter()))
                .map(webhook -> send(webhook, stored.get(), stretch))
                .orElse(false);
    }

    private boolean send(Webhook webhook, Versioned<Bookmark> bookmark, BatchReader.Stretch stretch) {
        int passed = stretch.clicks().size();
        if (passed == 0) {
            return deliveries.saveBookmark(webhook.id(), bookmark, new Bookmark(stretch.nextCursor(), null, null));
        }
        Instant now = clock.instant();
        Outbox outbox = outboxes.get(webhook.brandId());
        Optional<SetAside> aside = outbox.setAside(webhook);
        if (aside.isPresent() && !aside.get().isOver(now)) {
            return false;
        }
        Delivery.Batch batch = new Delivery.Batch(
                bookmark.value().cursor(), stretch.lines(), passed == stretch.lines() ? null : passed);
        Delivery delivery = Delivery.createUnstored(
                Tokens.id("msg"), webhook, new Delivery.Message(EventType.CLICKS, now, null, batch));
        if (!deliveries.claimBatch(delivery, bookmark, stretch.nextCursor())) {
            return false;
        }
        dispatcher.attemptBatch(webhook, outbox, delivery, stretch.clicks());
        return true;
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
