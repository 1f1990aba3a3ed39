package waypost.manage.webhook;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import waypost.clicks.log.ClickFeed;
import waypost.core.http.Reply;
import waypost.management.access.Access;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.office.Office;
import waypost.management.webhook.ReceiverPolicy;
import waypost.management.webhook.Signer;
import waypost.management.webhook.Webhook;
import waypost.management.webhook.WebhookRepository;
import waypost.management.webhook.WebhookView;

/** A brand's webhooks. Only an admin sees them, since a receiver's address often holds a token. */
public final class WebhookRoutes {
    static final String WEBHOOKS = "/v1/webhooks";
    static final String WEBHOOK = WEBHOOKS + "/{id}";

    private static final Duration DEFAULT_GRACE = Duration.ofDays(1);
    private static final Duration MAX_GRACE = Duration.ofDays(30);

    public record SecretRotation(
            @JsonPropertyDescription("How long the old secret also signs: up to 30 days, or a day if absent") @Nullable
            Long graceSeconds) {}

    private final Office office;
    private final WebhookRepository webhooks;
    private final ReceiverPolicy policy;
    private final ClickFeed feed;

    private WebhookRoutes(Office office) {
        this.office = office;
        webhooks = new WebhookRepository(office);
        policy = ReceiverPolicy.from(office.home().settings());
        feed = new ClickFeed(office.home());
    }

    public static void addTo(Router router, Office office) {
        WebhookRoutes routes = new WebhookRoutes(office);
        router.add(
                Operation.post(WEBHOOKS, "createWebhook", "Add a webhook, and get its secret", Access.ADMIN)
                        .takes(WebhookRequest.class)
                        .idempotent()
                        .gives(201, WebhookView.class),
                routes::create);
        router.add(
                Operation.get(WEBHOOKS, "listWebhooks", "List the brand's webhooks", Access.ADMIN)
                        .lists(WebhookView.class),
                call -> call.reply(office.tables()
                        .query(call.page(Webhook.ofBrand(call.brand().id())))
                        .map(item -> WebhookView.of(item.read(Webhook.class)))));
        router.add(
                Operation.get(WEBHOOK, "getWebhook", "Read a webhook", Access.ADMIN)
                        .gives(200, WebhookView.class),
                call -> reply(call, WebhookView.of(routes.require(call))));
        router.add(
                Operation.patch(WEBHOOK, "editWebhook", "Change, disable or enable a webhook", Access.ADMIN)
                        .takes(WebhookRequest.class)
                        .versioned()
                        .gives(200, WebhookView.class),
                routes::edit);
        router.add(
                Operation.post(WEBHOOK + "/rotate", "rotateWebhookSecret", "Replace a webhook's secret", Access.ADMIN)
                        .takes(SecretRotation.class)
                        .gives(200, WebhookView.class),
                routes::rotate);
        router.add(Operation.delete(WEBHOOK, "deleteWebhook", "Delete a webhook", Access.ADMIN), call -> {
            routes.webhooks.delete(call.caller().keyId(), routes.require(call));
            return call.done();
        });
        DeliveryRoutes.addTo(router, office, routes::require);
    }

    private Reply create(Call call) {
        Webhook.WebhookSettings settings = call.body(WebhookRequest.class).check(policy);
        Webhook webhook = new Webhook(
                call.newId("whk"), call.brand().id(), office.clock().instant(), settings, Signer.create(), 1);
        return reply(call, WebhookView.withSecret(webhooks.create(call.caller().keyId(), webhook, feed.end())));
    }

    private Reply edit(Call call) {
        return reply(call, WebhookView.of(change(call, "webhook.edited", webhook -> {
            call.checkVersion(webhook.version());
            return webhook.changed(
                    call.patch(WebhookRequest.of(webhook.settings()), WebhookRequest.class)
                            .check(policy),
                    webhook.signer());
        })));
    }

    private Reply rotate(Call call) {
        return reply(call, WebhookView.withSecret(change(call, "webhook.rotated", webhook -> {
            long grace = requireNonNullElse(call.body(SecretRotation.class).graceSeconds(), DEFAULT_GRACE.toSeconds());
            Instant until =
                    office.clock().instant().plusSeconds(Checks.range("graceSeconds", grace, 0, MAX_GRACE.toSeconds()));
            return webhook.changed(webhook.settings(), webhook.signer().rotated(until));
        })));
    }

    private Webhook change(Call call, String action, UnaryOperator<Webhook> change) {
        return webhooks.change(call.caller().keyId(), action, require(call), feed::end, change);
    }

    private Webhook require(Call call) {
        return webhooks.require(call.brand().id(), call.id("webhook"));
    }

    private static Reply reply(Call call, WebhookView webhook) {
        return call.reply(webhook, webhook.version());
    }
}
