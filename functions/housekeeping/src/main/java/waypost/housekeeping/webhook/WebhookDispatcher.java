package waypost.housekeeping.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.ClickBatch;
import waypost.clicks.log.ClickFeed;
import waypost.clicks.log.FeedClick;
import waypost.core.backend.Metrics;
import waypost.core.storage.Parallel;
import waypost.management.api.ApiJson;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Failing;
import waypost.management.webhook.Outbox;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.SetAside;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/** Makes attempts at deliveries, records them, and sets aside a receiver that cannot take more. */
public final class WebhookDispatcher {
    /** Keeps other runs off a delivery while it is tried, and brings it back if this run dies. */
    private static final Duration LEASE = Duration.ofMinutes(2);

    private static final int GONE = 410;

    private record Envelope(EventType type, Instant timestamp, Object data) {}

    /** What an attempt showed of its receiver. */
    private record Verdict(
            Delivery.Attempt attempt,
            boolean timedOut,
            @Nullable Instant notBefore) {}

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final OutboxRepository outboxes;
    private final ClickFeed feed;
    private final BatchReader batches;
    private final Receivers receivers;
    private final Metrics metrics;
    private final Clock clock;

    public WebhookDispatcher(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            OutboxRepository outboxes,
            ClickFeed feed,
            BatchReader batches,
            Receivers receivers,
            Metrics metrics,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.outboxes = outboxes;
        this.feed = feed;
        this.batches = batches;
        this.receivers = receivers;
        this.metrics = metrics;
        this.clock = clock;
    }

    /**
     * Tries deliveries side by side, but none that has changed since it was read, so a repeated task or a lagging index
     * sends nothing twice.
     *
     * @param outbox as it was before these calls
     */
    void attempt(Webhook webhook, Outbox outbox, List<Delivery> wave) {
        List<Optional<Verdict>> verdicts = Parallel.map(
                wave,
                wave.size(),
                delivery -> Optional.of(delivery.postponed(clock.instant().plus(LEASE)))
                        .filter(deliveries::save)
                        .flatMap(leased -> sendStored(leased, webhook)));
        judge(webhook, outbox, verdicts.stream().flatMap(Optional::stream).toList());
    }

    /** The first attempt at a batch, which the bookmark keeps other runs off. */
    void attemptBatch(Webhook webhook, Outbox outbox, Delivery batch, List<FeedClick> clicks) {
        judge(webhook, outbox, List.of(send(batch, webhook, new ClickBatch(clicks))));
    }

    /** A batch goes whole or not at all. */
    private Optional<Verdict> sendStored(Delivery delivery, Webhook webhook) {
        Delivery.Batch batch = delivery.message().batch();
        if (batch == null) {
            return Optional.of(
                    send(delivery, webhook, requireNonNull(delivery.message().data())));
        }
        BatchReader.Stretch stretch = batches.again(webhook, batch);
        boolean whole = stretch.lines() == batch.size();
        if (whole && !stretch.clicks().isEmpty()) {
            return Optional.of(send(delivery, webhook, new ClickBatch(stretch.clicks())));
        }
        String error = whole
                ? "Nothing was sent: no click of this batch passes the webhook's filter now."
                : "Nothing was sent: the click feed no longer has all %d clicks of this batch."
                        .formatted(batch.clicks());
        deliveries.save(delivery.abandoned(new Delivery.Attempt(clock.instant(), 0, null, null, error)));
        metrics.count("WebhooksAbandoned", 1);
        return Optional.empty();
    }

    private void judge(Webhook webhook, Outbox outbox, List<Verdict> verdicts) {
        if (verdicts.isEmpty()) {
            return;
        }
        Optional<SetAside> before = outbox.setAside(webhook);
        Instant now = clock.instant();
        Optional<SetAside> after = verdicts.stream()
                .flatMap(verdict -> Stream.ofNullable(verdict.notBefore()))
                .max(Comparator.naturalOrder())
                .map(until -> SetAside.asAsked(webhook, before, now, until))
                .or(() -> verdicts.stream()
                        .filter(Verdict::timedOut)
                        .findAny()
                        .map(_ -> SetAside.afterTimeout(webhook, before, now)));
        Optional<Failing> failing = verdicts.stream()
                        .anyMatch(verdict -> verdict.attempt().error() == null)
                ? Optional.empty()
                : Optional.of(Failing.after(
                        webhook, outbox.failing(webhook), verdicts.getLast().attempt()));
        boolean asideChanged = !after.equals(before);
        boolean failingChanged = !failing.equals(outbox.failing(webhook));
        if (asideChanged || failingChanged) {
            // Another run may have stored the other part since the outbox was read.
            outboxes.getAndUpdate(webhook.brandId(), latest -> {
                Outbox next = asideChanged ? latest.withSetAside(webhook, after) : latest;
                return failingChanged ? next.withFailing(webhook, failing) : next;
            });
            metrics.count("WebhooksSetAside", before.isEmpty() && after.isPresent() ? 1 : 0);
        }
    }

    private Verdict send(Delivery delivery, Webhook webhook, Object data) {
        String body = new String(
                ApiJson.write(new Envelope(
                        delivery.message().type(), delivery.message().at(), data)),
                UTF_8);
        Instant start = clock.instant();
        Receivers.Outcome outcome =
                receivers.post(webhook.settings().url(), webhook.signer().headers(delivery.id(), start, body), body);
        long durationMs = Duration.between(start, clock.instant()).toMillis();
        Instant notBefore = Optional.ofNullable(outcome.retryAfter())
                .flatMap(header -> RetryAfter.parse(header, clock.instant()))
                .orElse(null);
        Delivery.Attempt attempt =
                new Delivery.Attempt(start, durationMs, outcome.status(), outcome.response(), outcome.error());
        Delivery tried = delivery.attempted(attempt, notBefore);
        // This loses only to a retry by hand, or to a run that took this one for dead. Either makes a newer attempt.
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
        return new Verdict(attempt, outcome.timedOut(), notBefore);
    }
}
