package waypost.housekeeping.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.ClickLinks;
import waypost.clicks.log.ClickLog;
import waypost.clicks.log.FeedIndex;
import waypost.clicks.round.BlobStore;
import waypost.clicks.round.BrandRounds;
import waypost.kit.MemoryBackend;
import waypost.management.audit.AuditLog;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Outbox;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.Signer;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;
import waypost.management.webhook.WebhookSettings;

/** Two runs call one receiver, and each has read the outbox before the other stores its verdict. */
class WebhookDispatcherTest {
    private static final Receivers.Outcome BUSY = new Receivers.Outcome(429, null, "Busy.", "3600", false);

    private final MemoryBackend backend = new MemoryBackend();
    private final Instant now = backend.clock().instant();
    private final DeliveryRepository deliveries = new DeliveryRepository(backend.tables);
    private final OutboxRepository outboxes = new OutboxRepository(backend.tables);
    private final Webhook webhook = new Webhook(
            "whk_1",
            "brd_1",
            now,
            new WebhookSettings("https://hooks.example/", List.of(), null, true, null),
            Signer.create(),
            1);

    @Test
    void aFailureDoesNotEndTheWaitThatAnotherRunHasStored() {
        Outbox stale = outboxes.get(webhook.brandId());

        attempt("msg_1", stale, BUSY);
        attempt("msg_2", stale, Receivers.Outcome.unanswered("Refused."));

        Outbox stored = outboxes.get(webhook.brandId());
        assertThat(stored.setAside(webhook)).isPresent();
        assertThat(stored.failing(webhook).orElseThrow().error()).isEqualTo("Refused.");
    }

    private void attempt(String id, Outbox outbox, Receivers.Outcome outcome) {
        Delivery delivery = Delivery.create(
                id,
                webhook,
                new Delivery.Message(EventType.PING, now, JsonNodeFactory.instance.objectNode(), null),
                now);
        deliveries.save(delivery);
        ClickFeed feed = new ClickFeed(
                new BrandRounds(backend.tables),
                new BlobStore(backend.objects()),
                new FeedIndex(backend.tables, new ClickLog(backend.objects())),
                backend.clock());
        new WebhookDispatcher(
                        new WebhookRepository(
                                backend.tables, deliveries, new AuditLog(backend.tables, backend.clock())),
                        deliveries,
                        outboxes,
                        feed,
                        new BatchReader(feed, new ClickLinks(backend.tables)),
                        (_, _, _) -> outcome,
                        backend.metrics(),
                        backend.clock())
                .attempt(webhook, outbox, List.of(delivery));
    }
}
