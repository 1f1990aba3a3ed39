package waypost.housekeeping.webhook;

import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import waypost.core.backend.Metrics;
import waypost.housekeeping.task.TimedRun;
import waypost.management.webhook.BrandEvent;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.DeliveryRepository;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/** Chooses what to deliver to brands' webhooks. No task sends another: a retry is a due time that a schedule finds. */
public final class WebhookScheduler {
    public static final String RETRY_TASK = "retry-webhooks";
    public static final String CLICKS_TASK = "send-clicks";

    private static final int CALLS_AT_ONCE = 64;

    /** Fewer, since each holds a piece of the click log in memory. */
    private static final int FEEDS_AT_ONCE = 16;

    private final WebhookRepository webhooks;
    private final DeliveryRepository deliveries;
    private final WebhookDispatcher dispatcher;
    private final ClickBatches batches;
    private final Metrics metrics;
    private final Clock clock;

    public WebhookScheduler(
            WebhookRepository webhooks,
            DeliveryRepository deliveries,
            WebhookDispatcher dispatcher,
            ClickBatches batches,
            Metrics metrics,
            Clock clock) {
        this.webhooks = webhooks;
        this.deliveries = deliveries;
        this.dispatcher = dispatcher;
        this.batches = batches;
        this.metrics = metrics;
        this.clock = clock;
    }

    public void announce(BrandEvent event) {
        EventType type = EventType.named(event.type())
                .orElseThrow(() -> new IllegalArgumentException("there is no event of type " + event.type()));
        Delivery.Message message = new Delivery.Message(type, event.at(), event.data(), null);
        List<Delivery> created = webhooks.ofBrand(event.brandId()).stream()
                .filter(webhook -> webhook.takes(type))
                .map(webhook -> Delivery.create(event.id(), webhook, message, clock.instant()))
                .toList();
        // An event that comes again finds its deliveries stored, and changes nothing.
        created.forEach(deliveries::save);
        newRun().forEach(created.stream().map(Delivery::address), CALLS_AT_ONCE, dispatcher::attempt);
    }

    public void retry() {
        newRun().forEach(deliveries.dueBy(clock.instant()), CALLS_AT_ONCE, dispatcher::attempt);
    }

    /** In a new order each time, so that the same webhooks are not always the ones that a full run leaves out. */
    public void sendClicks() {
        List<Webhook> takers = webhooks.takingClicks().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(takers);
        TimedRun run = newRun();
        run.forEach(takers.stream(), FEEDS_AT_ONCE, webhook -> {
            boolean more = true;
            while (more && run.hasTime()) {
                more = batches.sendNext(webhook);
            }
        });
    }

    private TimedRun newRun() {
        return new TimedRun(clock, metrics, "WebhookFaults");
    }
}
