package waypost.housekeeping.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.FeedClick;
import waypost.core.backend.Metrics;
import waypost.management.api.ApiJson;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/** Makes one attempt at a delivery, and records it. */
public final class WebhookDispatcher {
    /** Keeps other runs off a delivery while it is tried, and brings it back if this run dies. */
    private static final Duration LEASE = Duration.ofMinutes(2);

    private static final Duration WHILE_DISABLED = Duration.ofMinutes(15);
    private static final int GONE = 410;

    private record Envelope(EventType type, Instant timestamp, Object data) {}

    private record Clicks(List<FeedClick> clicks) {}

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final ClickFeed feed;
    private final WebhookClient client;
    private final Metrics metrics;
    private final Clock clock;

    public WebhookDispatcher(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            ClickFeed feed,
            WebhookClient client,
            Metrics metrics,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.feed = feed;
        this.client = client;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Does nothing unless the delivery is due, so a repeated task or a lagging index sends nothing twice. */
    public void attempt(Delivery.Address address) {
        deliveries
                .find(address)
                .filter(delivery ->
                        delivery.dueAt() != null && !delivery.dueAt().isAfter(clock.instant()))
                .ifPresent(delivery -> attempt(delivery, () -> dataOf(delivery)));
    }

    void attemptBatch(Delivery delivery, List<FeedClick> clicks) {
        attempt(delivery, () -> new Clicks(clicks));
    }

    private void attempt(Delivery delivery, Supplier<Object> data) {
        Optional<Webhook> webhook = webhooks.find(delivery.brandId(), delivery.webhookId());
        if (webhook.isEmpty()) {
            deliveries.delete(delivery);
        } else if (!webhook.get().settings().enabled() && delivery.message().type() != EventType.PING) {
            deliveries.save(delivery.postponed(clock.instant().plus(WHILE_DISABLED)));
        } else {
            Delivery leased = delivery.postponed(clock.instant().plus(LEASE));
            if (deliveries.save(leased)) {
                send(leased, webhook.get(), data.get());
            }
        }
    }

    private void send(Delivery delivery, Webhook webhook, Object data) {
        String body = new String(
                ApiJson.write(new Envelope(
                        delivery.message().type(), delivery.message().at(), data)),
                UTF_8);
        Instant start = clock.instant();
        WebhookClient.Outcome outcome =
                client.post(webhook.settings().url(), webhook.signer().headers(delivery.id(), start, body), body);
        long durationMs = Duration.between(start, clock.instant()).toMillis();
        Delivery tried = delivery.attempted(
                new Delivery.Attempt(start, durationMs, outcome.status(), outcome.response(), outcome.error()));
        // This loses only to a retry by hand, which has asked for a newer attempt.
        deliveries.save(tried);
        metrics.count("WebhookAttempts", 1);
        metrics.count("WebhookFailures", outcome.error() == null ? 0 : 1);
        metrics.count("WebhooksAbandoned", tried.state() == Delivery.State.FAILED ? 1 : 0);
        if (Objects.equals(outcome.status(), GONE)) {
            // Unless the brand has meanwhile moved it to another address.
            webhooks.change(
                    "system",
                    "webhook.disabled",
                    webhook,
                    feed::end,
                    latest -> latest.settings().url().equals(webhook.settings().url()) ? latest.disabled() : latest);
        }
    }

    private Object dataOf(Delivery delivery) {
        Delivery.Batch batch = delivery.message().batch();
        return batch == null
                ? requireNonNull(delivery.message().data())
                : new Clicks(feed.read(delivery.brandId(), batch.cursor(), batch.size())
                        .items());
    }
}
