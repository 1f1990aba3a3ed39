package waypost.housekeeping.webhook;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.core.backend.Backend;
import waypost.core.storage.Task;
import waypost.housekeeping.task.TimedRun;
import waypost.management.office.Office;
import waypost.management.webhook.BrandEvent;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.EventType;
import waypost.management.webhook.ReceiverPolicy;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;

/** Delivering to brands' webhooks. No task sends another: a retry is a due time that a schedule finds. */
public final class WebhookTasks {
    private static final int CALLS_AT_ONCE = 64;

    /** Fewer, since each holds a piece of the click log in memory. */
    private static final int FEEDS_AT_ONCE = 16;

    private final Backend backend;
    private final WebhookRepository webhooks;
    private final WebhookDispatcher dispatcher;
    private final ClickBatches batches;

    private WebhookTasks(Office office) {
        backend = office.home();
        webhooks = new WebhookRepository(office);
        CheckedResolver resolver =
                new CheckedResolver(ReceiverPolicy.from(backend.settings()), InetAddress::getAllByName);
        dispatcher = new WebhookDispatcher(office, new WebhookClient(resolver, WebhookClient.TIMEOUT));
        batches = new ClickBatches(backend, dispatcher);
    }

    public static Map<String, Consumer<Task>> of(Office office) {
        WebhookTasks tasks = new WebhookTasks(office);
        return Map.of(
                BrandEvent.TASK,
                task -> tasks.announce(task.read(BrandEvent.class)),
                Delivery.TASK,
                task -> tasks.dispatcher.attempt(task.read(Delivery.Address.class)),
                "retry-webhooks",
                _ -> tasks.retry(),
                "send-clicks",
                _ -> tasks.sendClicks());
    }

    private void announce(BrandEvent event) {
        EventType type = EventType.named(event.type())
                .orElseThrow(() -> new IllegalArgumentException("there is no event of type " + event.type()));
        Delivery.Message message = new Delivery.Message(type, event.at(), event.data(), null);
        List<Delivery> deliveries = webhooks.ofBrand(event.brandId()).stream()
                .filter(webhook -> webhook.takes(type))
                .map(webhook -> Delivery.create(
                        event.id(), webhook, message, backend.clock().instant()))
                .toList();
        // An event that comes again finds its deliveries stored, and changes nothing.
        deliveries.forEach(delivery -> backend.tables().write(delivery.write()));
        newShift().forEach(deliveries.stream().map(Delivery::address), CALLS_AT_ONCE, dispatcher::attempt);
    }

    private void retry() {
        Stream<Delivery.Address> due = backend.tables()
                .queryAll(Delivery.dueBy(backend.clock().instant()))
                .map(item -> item.read(Delivery.class).address());
        newShift().forEach(due, CALLS_AT_ONCE, dispatcher::attempt);
    }

    /** In a new order each time, so that the same webhooks are not always the ones that a full run leaves out. */
    private void sendClicks() {
        List<Webhook> takers = backend.tables()
                .queryAll(Webhook.takingClicks())
                .map(item -> item.read(Webhook.class))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(takers);
        TimedRun run = newShift();
        run.forEach(takers.stream(), FEEDS_AT_ONCE, webhook -> {
            boolean more = true;
            while (more && run.hasTime()) {
                more = batches.sendNext(webhook);
            }
        });
    }

    private TimedRun newShift() {
        return new TimedRun(backend, "WebhookFaults");
    }
}
