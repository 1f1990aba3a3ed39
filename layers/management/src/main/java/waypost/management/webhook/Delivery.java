package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Stored;

/**
 * One message to one webhook, with its attempts. It is the log entry and the retry timer at once.
 *
 * @param id the message's {@code webhook-id}
 * @param tries the attempts since it was made or retried by hand, which choose the next wait
 * @param dueAt when it is next tried. A pending delivery without it is waiting: it goes as soon as its receiver can take it
 * @param byHand true from a retry by hand until its attempt
 */
public record Delivery(
        @JsonProperty("id") String id,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("webhookId") String webhookId,
        @JsonProperty("message") Message message,
        @JsonProperty("state") State state,
        @JsonProperty("attempts") List<Attempt> attempts,
        @JsonProperty("tries") int tries,
        @JsonProperty("dueAt") @Nullable Instant dueAt,
        @JsonProperty("byHand") @Nullable Boolean byHand,
        @JsonProperty("version") long version)
        implements Stored {
    /** The task that tries one delivery, named by an {@link Address}, without waiting for the timer. */
    public static final String TASK = "deliver-webhook";

    private static final int MAX_LOGGED_ATTEMPTS = 20;

    /** Ten attempts over a little more than three days, which outlasts a weekend. */
    private static final List<Duration> WAITS = Stream.of(1, 5, 30, 120, 300, 600, 840, 1200, 1440)
            .map(Duration::ofMinutes)
            .toList();

    /** Each wait is up to this share longer, so that deliveries that failed together do not come back together. */
    private static final double JITTER = 0.1;

    public enum State {
        @JsonProperty("pending")
        PENDING,
        @JsonProperty("delivered")
        DELIVERED,
        @JsonProperty("failed")
        FAILED
    }

    /** Has data, or, since a batch of clicks would not fit an item, the batch's place in the feed. */
    public record Message(
            @JsonProperty("type") EventType type,
            @JsonProperty("at") Instant at,
            @JsonProperty("data") @Nullable JsonNode data,
            @JsonProperty("batch") @Nullable Batch batch) {}

    /**
     * @param size in lines of the feed
     * @param passed how many of those passed the webhook's filter, if not all did
     */
    public record Batch(
            @JsonProperty("cursor") String cursor,
            @JsonProperty("size") int size,
            @JsonProperty("passed") @Nullable Integer passed) {
        public int clicks() {
            return passed == null ? size : passed;
        }
    }

    public record Attempt(
            @JsonProperty("at") Instant at,
            @JsonProperty("durationMs") long durationMs,

            @JsonProperty("status") @JsonPropertyDescription("The receiver's HTTP status, if it answered") @Nullable
            Integer status,

            @JsonProperty("response") @JsonPropertyDescription("The start of the receiver's answer") @Nullable
            String response,

            @JsonProperty("error") @JsonPropertyDescription("Why the attempt failed; null if it succeeded") @Nullable
            String error) {}

    public record Address(
            @JsonProperty("webhookId") String webhookId,
            @JsonProperty("id") String id) implements Stored {}

    /** A delivery that is due now. */
    public static Delivery create(String id, Webhook webhook, Message message, Instant now) {
        return new Delivery(id, webhook.brandId(), webhook.id(), message, State.PENDING, List.of(), 0, now, null, 1);
    }

    public static Delivery createWaiting(String id, Webhook webhook, Message message) {
        return new Delivery(id, webhook.brandId(), webhook.id(), message, State.PENDING, List.of(), 0, null, null, 1);
    }

    /** A delivery that is tried before it is stored, so that one write does for both. */
    public static Delivery createUnstored(String id, Webhook webhook, Message message) {
        return new Delivery(id, webhook.brandId(), webhook.id(), message, State.PENDING, List.of(), 0, null, null, 0);
    }

    public Address address() {
        return new Address(webhookId, id);
    }

    public boolean isPing() {
        return message.type() == EventType.PING;
    }

    /** Whether someone asked for this attempt, and is watching for its verdict. */
    public boolean isAskedFor() {
        return isPing() || Boolean.TRUE.equals(byHand);
    }

    /**
     * Orders a webhook's waiting deliveries: pings, retries by hand, the least tried, the oldest. So the calls to a
     * receiver that is set aside do not use up one delivery's attempts.
     */
    public String placeInLine() {
        return (isPing() ? "0#" : isAskedFor() ? "1#" : "2#") + tries + "#" + SortKeys.of(message.at());
    }

    public Delivery postponed(Instant until) {
        return pending(tries, until, byHand);
    }

    public Delivery waiting() {
        return pending(tries, null, byHand);
    }

    /** Starts the series of attempts again. */
    public Delivery retried(Instant now) {
        return pending(0, now, true);
    }

    /** @param notBefore the time that the receiver's {@code Retry-After} named */
    public Delivery attempted(Attempt attempt, @Nullable Instant notBefore) {
        if (attempt.error() == null) {
            return next(State.DELIVERED, logged(attempt), tries + 1, null);
        }
        // Someone is watching a ping, and wants its verdict now.
        if (tries == WAITS.size() || isPing()) {
            return abandoned(attempt);
        }
        Instant due = attempt.at().plusMillis((long) (WAITS.get(tries).toMillis() * (1 + jitter())));
        return next(
                State.PENDING,
                logged(attempt),
                tries + 1,
                notBefore != null && notBefore.isAfter(due) ? notBefore : due);
    }

    public Delivery abandoned(Attempt last) {
        return next(State.FAILED, logged(last), tries + 1, null);
    }

    private double jitter() {
        return new SplittableRandom(Objects.hash(webhookId, id, tries)).nextDouble(JITTER);
    }

    private Delivery pending(int newTries, @Nullable Instant newDueAt, @Nullable Boolean newByHand) {
        return new Delivery(
                id, brandId, webhookId, message, State.PENDING, attempts, newTries, newDueAt, newByHand, version + 1);
    }

    private List<Attempt> logged(Attempt attempt) {
        return Stream.concat(attempts.stream(), Stream.of(attempt))
                .skip(Math.max(0, attempts.size() + 1 - MAX_LOGGED_ATTEMPTS))
                .toList();
    }

    private Delivery next(State newState, List<Attempt> log, int newTries, @Nullable Instant newDueAt) {
        return new Delivery(id, brandId, webhookId, message, newState, log, newTries, newDueAt, null, version + 1);
    }
}
