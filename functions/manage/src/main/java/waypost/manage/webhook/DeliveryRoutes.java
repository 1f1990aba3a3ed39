package waypost.manage.webhook;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import waypost.core.http.Problem;
import waypost.core.http.Reply;
import waypost.core.json.Json;
import waypost.core.storage.Contention;
import waypost.core.storage.Task;
import waypost.core.storage.Tokens;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.office.Office;
import waypost.management.webhook.Delivery;
import waypost.management.webhook.EventType;
import waypost.management.webhook.Webhook;

/** The delivery log, and the two ways to send by hand. Housekeeping does the sending, so no API call waits on a receiver. */
final class DeliveryRoutes {
    private static final String DELIVERIES = WebhookRoutes.WEBHOOK + "/deliveries";
    private static final String DELIVERY = DELIVERIES + "/{deliveryId}";

    private final Office office;
    private final Function<Call, Webhook> webhookOf;

    private DeliveryRoutes(Office office, Function<Call, Webhook> webhookOf) {
        this.office = office;
        this.webhookOf = webhookOf;
    }

    static void addTo(Router router, Office office, Function<Call, Webhook> webhookOf) {
        DeliveryRoutes routes = new DeliveryRoutes(office, webhookOf);
        router.add(
                Operation.post(WebhookRoutes.WEBHOOK + "/ping", "pingWebhook", "Send a test message", Access.ADMIN)
                        .gives(202, DeliveryView.class),
                routes::ping);
        router.add(
                Operation.get(DELIVERIES, "listDeliveries", "List 30 days of deliveries, newest first", Access.ADMIN)
                        .lists(DeliveryView.class),
                call -> call.reply(office.tables()
                        .query(call.page(
                                Delivery.ofWebhook(webhookOf.apply(call).id()).reversed()))
                        .map(item -> DeliveryView.of(item.read(Delivery.class)))));
        router.add(
                Operation.get(DELIVERY, "getDelivery", "Read a delivery", Access.ADMIN)
                        .gives(200, DeliveryView.class),
                call -> call.reply(DeliveryView.of(routes.require(call))));
        router.add(
                Operation.post(DELIVERY + "/retry", "retryDelivery", "Send a message again now", Access.ADMIN)
                        .gives(202, DeliveryView.class),
                call -> routes.send(
                        call, () -> routes.require(call).retried(office.clock().instant())));
    }

    private Reply ping(Call call) {
        Webhook webhook = webhookOf.apply(call);
        Instant now = office.clock().instant();
        Delivery.Message ping =
                new Delivery.Message(EventType.PING, now, Json.tree(Map.of("webhookId", webhook.id())), null);
        return send(call, () -> Delivery.create(Tokens.id("msg"), webhook, ping, now));
    }

    private Reply send(Call call, Supplier<Delivery> due) {
        Delivery delivery = Contention.retry(
                () -> Optional.of(due.get()).filter(next -> office.tables().write(next.write())));
        Task.of(Delivery.TASK, delivery.address()).sendTo(office.home().queues(), Duration.ZERO);
        return call.reply(DeliveryView.of(delivery));
    }

    private Delivery require(Call call) {
        Webhook webhook = webhookOf.apply(call);
        return Optional.of(call.path("deliveryId"))
                .filter(Tokens::isId)
                .flatMap(id -> office.tables().get(new Delivery.Address(webhook.id(), id).storageKey()))
                .orElseThrow(() -> Problem.notFound("delivery"))
                .read(Delivery.class);
    }
}
