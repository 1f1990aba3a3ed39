package waypost.housekeeping.webhooks;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import waypost.home.Home;
import waypost.housekeeping.shift.Shift;
import waypost.office.Office;
import waypost.task.BrandEvent;
import waypost.task.Task;
import waypost.webhook.Delivery;
import waypost.webhook.EventType;
import waypost.webhook.Guard;
import waypost.webhook.Webhook;
import waypost.webhook.Webhooks;

/** Delivering to brands' webhooks. No task sends another: a retry is a due time that a schedule finds. */
public final class WebhookTasks {
    private static final int CALLS_AT_ONCE = 64;

    /** Fewer, since each holds a piece of the click log in memory. */
    private static final int FEEDS_AT_ONCE = 16;

    private final Home home;
    private final Webhooks webhooks;
    private final Courier courier;
    private final ClickBatches batches;

    private WebhookTasks(Office office) {
        home = office.home();
        webhooks = new Webhooks(office);
        GuardedResolver resolver = new GuardedResolver(Guard.from(home.settings()), InetAddress::getAllByName);
        courier = new Courier(office, new Sender(resolver, Sender.TIMEOUT));
        batches = new ClickBatches(home, courier);
    }

    public static Map<String, Consumer<Task>> of(Office office) {
        WebhookTasks tasks = new WebhookTasks(office);
        return Map.of(
                BrandEvent.TASK,
                task -> tasks.announce(task.read(BrandEvent.class)),
                Delivery.TASK,
                task -> tasks.courier.attempt(task.read(Delivery.Address.class)),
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
                        event.id(), webhook, message, home.clock().instant()))
                .toList();
        // An event that comes again finds its deliveries stored, and changes nothing.
        deliveries.forEach(delivery -> home.tables().write(delivery.write()));
        newShift().work(deliveries.stream().map(Delivery::address), CALLS_AT_ONCE, courier::attempt);
    }

    private void retry() {
        Stream<Delivery.Address> due = home.tables()
                .queryAll(Delivery.dueBy(home.clock().instant()))
                .map(item -> item.read(Delivery.class).address());
        newShift().work(due, CALLS_AT_ONCE, courier::attempt);
    }

    /** In a new order each time, so that the same webhooks are not always the ones that a full run leaves out. */
    private void sendClicks() {
        List<Webhook> takers = home.tables()
                .queryAll(Webhook.takingClicks())
                .map(item -> item.read(Webhook.class))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(takers);
        Shift shift = newShift();
        shift.work(takers.stream(), FEEDS_AT_ONCE, webhook -> {
            boolean more = true;
            while (more && shift.hasTime()) {
                more = batches.sendNext(webhook);
            }
        });
    }

    private Shift newShift() {
        return new Shift(home, "WebhookFaults");
    }
}
