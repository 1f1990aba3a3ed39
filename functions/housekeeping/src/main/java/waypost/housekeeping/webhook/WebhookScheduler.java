package waypost.housekeeping.webhook;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.backend.Metrics;
import waypost.core.storage.Parallel;
import waypost.housekeeping.task.TimedRun;
import waypost.management.webhook.BrandEvent;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Outbox;
import waypost.management.webhook.OutboxRepository;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/** Chooses what to deliver to brands' webhooks. A retry is a due time that a schedule finds. */
public final class WebhookScheduler {
    public static final String RETRY_TASK = "retry-webhooks";
    public static final String CLICKS_TASK = "send-clicks";
    public static final String LINK_EVENTS_TASK = "send-link-events";

    /** Each brand may have 20 calls open, and Lambda allows 1,024 sockets and files. */
    private static final int BRANDS_AT_ONCE = 32;

    /** So many that the receivers that hang take a small share of them. */
    private static final int BATCHES_AT_ONCE = 128;

    /** Of those with a backlog of link events. Each may write about 650 units a second to the {@code control} table, and to each of its indexes. */
    private static final int BUSY_WEBHOOKS_AT_ONCE = 4;

    private static final int DUE_A_RUN = 20_000;

    /** Keeps a brand within the writes that one partition of an index takes. */
    private static final int WRITES_AT_ONCE = 3;

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final OutboxRepository outboxes;
    private final OutboxSender sender;
    private final ClickBatches batches;
    private final LinkEvents linkEvents;
    private final Metrics metrics;
    private final Clock clock;

    public WebhookScheduler(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            OutboxRepository outboxes,
            OutboxSender sender,
            ClickBatches batches,
            LinkEvents linkEvents,
            Metrics metrics,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.outboxes = outboxes;
        this.sender = sender;
        this.batches = batches;
        this.linkEvents = linkEvents;
        this.metrics = metrics;
        this.clock = clock;
    }

    public void announce(BrandEvent event) {
        EventType type = EventType.named(event.type())
                .orElseThrow(() -> new IllegalArgumentException("there is no event of type " + event.type()));
        Delivery.Message message = new Delivery.Message(type, event.at(), event.data(), null);
        List<Webhook> ofBrand = webhooks.ofBrand(event.brandId());
        List<Delivery> created = ofBrand.stream()
                .filter(webhook -> webhook.takes(type) && webhook.filter().passes(type, event.data()))
                .map(webhook -> Delivery.createWaiting(event.id(), webhook, message))
                .toList();
        if (!created.isEmpty()) {
            Outbox outbox = sender.watch(event.brandId());
            // An event that comes again finds its deliveries stored, and changes nothing.
            Parallel.forEach(created, created.size(), deliveries::save);
            sender.offer(outbox, ofBrand, created);
        }
    }

    /** Sends a ping or a retry by hand, unless it is no longer due. */
    public void deliver(Delivery.Address address) {
        deliveries
                .find(address)
                .filter(delivery ->
                        delivery.dueAt() != null && !delivery.dueAt().isAfter(clock.instant()))
                .ifPresent(delivery -> send(delivery.brandId(), List.of(delivery)));
    }

    /** Gives a turn to each brand that has deliveries due or waiting. */
    public void retry() {
        Map<String, List<Delivery>> due =
                deliveries.dueBy(clock.instant()).limit(DUE_A_RUN).collect(Collectors.groupingBy(Delivery::brandId));
        List<String> brands = Stream.concat(due.keySet().stream(), outboxes.watchedBrands())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(brands);
        newRun().forEach(brands.stream(), BRANDS_AT_ONCE, brand -> send(brand, due.getOrDefault(brand, List.of())));
    }

    /** In a new order each time, so that the same webhooks are not always the ones that a full run leaves out. */
    public void sendClicks() {
        List<Webhook> takers = webhooks.takingClicks().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(takers);
        TimedRun run = newRun();
        run.forEach(takers.stream(), BATCHES_AT_ONCE, webhook -> {
            boolean more = true;
            while (more && run.hasTime()) {
                more = batches.sendNext(webhook);
            }
        });
    }

    /** Each webhook gets a page in turn, so that one brand's bulk edit holds up no other brand's events. */
    public void sendLinkEvents() {
        List<Webhook> behind = webhooks.takingLinkEvents().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(behind);
        TimedRun run = newRun();
        int atOnce = BRANDS_AT_ONCE;
        while (!behind.isEmpty() && run.hasTime()) {
            List<Webhook> still = Collections.synchronizedList(new ArrayList<>());
            run.forEach(behind.stream(), atOnce, webhook -> {
                if (linkEvents.storeNext(webhook)) {
                    still.add(webhook);
                }
            });
            behind = still;
            atOnce = BUSY_WEBHOOKS_AT_ONCE;
        }
    }

    private void send(String brandId, List<Delivery> due) {
        if (!due.isEmpty()) {
            sender.watch(brandId);
        }
        List<Optional<Delivery>> waiting = Parallel.map(
                due, WRITES_AT_ONCE, delivery -> Optional.of(delivery.waiting()).filter(deliveries::save));
        sender.resume(brandId, waiting.stream().flatMap(Optional::stream).toList());
    }

    private TimedRun newRun() {
        return new TimedRun(clock, metrics, "WebhookFaults");
    }
}
