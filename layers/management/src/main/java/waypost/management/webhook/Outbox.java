package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;

/**
 * What all of a brand's webhooks share. One invocation at a time has the lease to call them, so that a brand's receivers,
 * however slow or many, hold one of housekeeping's environments.
 *
 * @param watchedUntil present while the schedule looks for the brand's waiting deliveries, and the earliest that it may stop
 * @param more whether deliveries were left for the lease's holder to find
 * @param setAside by the id of the webhook
 * @param failing by the id of the webhook
 */
public record Outbox(
        @JsonProperty("brandId") String brandId,
        @JsonProperty("watchedUntil") @Nullable Instant watchedUntil,
        @JsonProperty("leasedAt") @Nullable Instant leasedAt,
        @JsonProperty("more") boolean more,
        @JsonProperty("setAside") Map<String, SetAside> setAside,
        @JsonProperty("failing") Map<String, Failing> failing)
        implements Stored {
    /** Longer than a turn and its last call. */
    private static final Duration LEASE = Duration.ofMinutes(1);

    /** Far longer than it takes to store a waiting delivery and see it in an index. */
    private static final Duration LEAST_WATCH = Duration.ofMinutes(3);

    static Outbox empty(String brandId) {
        return new Outbox(brandId, null, null, false, Map.of(), Map.of());
    }

    /** Usually this same outbox, so that a burst of events need not write it. */
    public Outbox watched(Instant now) {
        return watchedUntil != null && watchedUntil.isAfter(now.plus(LEAST_WATCH))
                ? this
                : new Outbox(brandId, now.plus(LEAST_WATCH.multipliedBy(2)), leasedAt, more, setAside, failing);
    }

    /** For an outbox in which nothing was found waiting at that time. */
    public Outbox foundEmpty(Instant at) {
        return watchedUntil != null && watchedUntil.isBefore(at)
                ? new Outbox(brandId, null, leasedAt, more, setAside, failing)
                : this;
    }

    /** The environments' clocks differ a little, so a lease may seem to begin in the future. */
    public boolean isLeased(Instant now) {
        return leasedAt != null && Duration.between(leasedAt, now).abs().compareTo(LEASE) < 0;
    }

    /** Takes the lease, or else leaves word for its holder. */
    public Outbox claimed(Instant now) {
        return isLeased(now)
                ? new Outbox(brandId, watchedUntil, leasedAt, true, setAside, failing)
                : new Outbox(brandId, watchedUntil, now, false, setAside, failing);
    }

    public Outbox released() {
        return new Outbox(brandId, watchedUntil, null, false, setAside, failing);
    }

    public Optional<SetAside> setAside(Webhook webhook) {
        return Optional.ofNullable(setAside.get(webhook.id()))
                .filter(aside -> aside.webhookVersion() == webhook.version());
    }

    public Optional<Failing> failing(Webhook webhook) {
        return Optional.ofNullable(failing.get(webhook.id())).filter(run -> run.concerns(webhook));
    }

    public Outbox withSetAside(Webhook webhook, Optional<SetAside> aside) {
        return new Outbox(brandId, watchedUntil, leasedAt, more, changed(setAside, webhook, aside), failing);
    }

    public Outbox withFailing(Webhook webhook, Optional<Failing> run) {
        return new Outbox(brandId, watchedUntil, leasedAt, more, setAside, changed(failing, webhook, run));
    }

    /** Forgets the webhooks that have been deleted. */
    public Outbox keepingOnly(List<Webhook> webhooks) {
        return new Outbox(brandId, watchedUntil, leasedAt, more, only(setAside, webhooks), only(failing, webhooks));
    }

    private static <T> Map<String, T> changed(Map<String, T> byWebhook, Webhook webhook, Optional<T> value) {
        Map<String, T> changed = new HashMap<>(byWebhook);
        changed.compute(webhook.id(), (_, _) -> value.orElse(null));
        return changed;
    }

    private static <T> Map<String, T> only(Map<String, T> byWebhook, List<Webhook> webhooks) {
        Map<String, T> kept = new HashMap<>(byWebhook);
        kept.keySet().retainAll(webhooks.stream().map(Webhook::id).toList());
        return kept;
    }
}
