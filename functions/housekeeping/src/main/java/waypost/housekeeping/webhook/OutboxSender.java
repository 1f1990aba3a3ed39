package waypost.housekeeping.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.storage.Parallel;
import waypost.core.storage.Queues;
import waypost.core.storage.RecentReads;
import waypost.core.storage.Stored;
import waypost.core.storage.Task;
import waypost.housekeeping.task.TaskLoop;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.Outbox;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.SetAside;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/**
 * Sends a brand's waiting deliveries, a turn at a time. Whoever finds the {@link Outbox} leased, or the receiver set aside,
 * leaves its deliveries waiting and is done.
 */
public final class OutboxSender {
    /** The brand's next turn. */
    public static final String TASK = "send-outbox";

    public record Request(@JsonProperty("brandId") String brandId) implements Stored {}

    private static final int CALLS_OF_BRAND = 20;
    private static final int CALLS_OF_WEBHOOK = 8;
    private static final int DELIVERIES_A_TURN = 500;

    /** Lets the index of waiting deliveries catch up. What it still lacks, the schedule finds. */
    private static final Duration BETWEEN_TURNS = Duration.ofSeconds(1);

    /** A webhook and the first of its waiting deliveries. */
    private record Line(Webhook webhook, List<Delivery> deliveries) {}

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final OutboxRepository outboxes;
    private final WebhookDispatcher dispatcher;
    private final Queues queues;
    private final Clock clock;

    public OutboxSender(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            OutboxRepository outboxes,
            WebhookDispatcher dispatcher,
            Queues queues,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.outboxes = outboxes;
        this.dispatcher = dispatcher;
        this.queues = queues;
        this.clock = clock;
    }

    public void resume(Request request) {
        resume(request.brandId(), List.of());
    }

    /** Has the schedule look for the brand's waiting deliveries. It comes before storing one, so that a crash strands none. */
    Outbox watch(String brandId) {
        return outboxes.getAndUpdate(brandId, outbox -> outbox.watched(clock.instant()));
    }

    void askForTurn(String brandId) {
        Task.of(TASK, new Request(brandId)).forBrand(brandId).sendTo(queues, BETWEEN_TURNS);
    }

    /** Sends deliveries that have just been stored as waiting, and those before them, unless their receivers must wait. */
    void offer(Outbox outbox, List<Webhook> ofBrand, List<Delivery> stored) {
        if (ofBrand.stream()
                .anyMatch(webhook ->
                        of(webhook, stored).anyMatch(delivery -> mayGo(delivery, webhook, outbox, clock.instant())))) {
            takeTurn(outbox.brandId(), ofBrand, stored);
        }
    }

    /** Sends whatever waits and may go, including deliveries so newly stored that the index may lack them. */
    void resume(String brandId, List<Delivery> stored) {
        Instant now = clock.instant();
        List<Webhook> ofBrand = webhooks.ofBrand(brandId);
        List<Delivery> known = Stream.concat(
                        stored.stream(),
                        ofBrand.stream().flatMap(webhook -> deliveries.waiting(webhook.id(), 1).stream()))
                .toList();
        if (known.isEmpty()) {
            outboxes.getAndUpdate(brandId, outbox -> outbox.foundEmpty(now));
        } else {
            offer(outboxes.get(brandId), ofBrand, known);
        }
    }

    private void takeTurn(String brandId, List<Webhook> ofBrand, List<Delivery> known) {
        Instant began = clock.instant();
        if (outboxes.getAndUpdate(brandId, outbox -> outbox.claimed(began)).isLeased(began)) {
            return;
        }
        boolean more = false;
        try {
            List<Line> lines = Parallel.map(ofBrand, CALLS_OF_BRAND, webhook -> line(webhook, known)).stream()
                    .filter(line -> !line.deliveries().isEmpty())
                    .toList();
            int atOnce = Math.clamp(CALLS_OF_BRAND / Math.max(1, lines.size()), 1, CALLS_OF_WEBHOOK);
            more = Parallel.map(lines, CALLS_OF_BRAND, line -> send(line, atOnce, began))
                    .contains(true);
        } finally {
            more |= outboxes.getAndUpdate(brandId, outbox -> outbox.released().keepingOnly(ofBrand))
                    .more();
        }
        if (more) {
            askForTurn(brandId);
        }
    }

    private Line line(Webhook webhook, List<Delivery> known) {
        Map<String, Delivery> latest = Stream.concat(
                        of(webhook, known), deliveries.waiting(webhook.id(), DELIVERIES_A_TURN).stream())
                .collect(Collectors.toMap(
                        Delivery::id,
                        delivery -> delivery,
                        BinaryOperator.maxBy(Comparator.comparingLong(Delivery::version))));
        return new Line(
                webhook,
                latest.values().stream()
                        .sorted(Comparator.comparing(Delivery::placeInLine))
                        .limit(DELIVERIES_A_TURN)
                        .toList());
    }

    /** Gives whether another turn would find more to send. */
    private boolean send(Line line, int atOnce, Instant began) {
        List<Delivery> left = line.deliveries();
        while (!left.isEmpty()) {
            // The wave before may have set the receiver aside, or the brand may have changed the webhook.
            Outbox outbox = outboxes.get(line.webhook().brandId());
            Optional<Webhook> webhook =
                    webhooks.find(line.webhook().brandId(), line.webhook().id());
            Instant now = clock.instant();
            if (webhook.isEmpty() || !mayGo(left.getFirst(), webhook.get(), outbox, now)) {
                return false;
            }
            if (!RecentReads.isFresh(began, now, TaskLoop.TURN)) {
                return true;
            }
            Optional<SetAside> aside = outbox.setAside(webhook.get());
            // A receiver that was set aside must answer one call before it gets more.
            List<Delivery> wave = left.stream()
                    .takeWhile(delivery -> mayGo(delivery, webhook.get(), outbox, now))
                    .limit(aside.isPresent() ? 1 : atOnce)
                    .toList();
            dispatcher.attempt(webhook.get(), outbox, wave);
            left = left.subList(wave.size(), left.size());
        }
        return line.deliveries().size() == DELIVERIES_A_TURN;
    }

    private static boolean mayGo(Delivery delivery, Webhook webhook, Outbox outbox, Instant now) {
        if (!webhook.settings().enabled()) {
            return delivery.isPing();
        }
        return delivery.isAskedFor()
                || outbox.setAside(webhook).map(aside -> aside.isOver(now)).orElse(true);
    }

    private static Stream<Delivery> of(Webhook webhook, List<Delivery> all) {
        return all.stream().filter(delivery -> delivery.webhookId().equals(webhook.id()));
    }
}
