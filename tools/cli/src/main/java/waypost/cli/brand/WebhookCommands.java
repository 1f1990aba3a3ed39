package waypost.cli.brand;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import waypost.cli.client.Api;
import waypost.cli.client.Fields;
import waypost.cli.command.ApiCommand;
import waypost.cli.command.Confirmation;
import waypost.cli.command.Edit;
import waypost.cli.command.NameLookup;
import waypost.cli.command.Output;
import waypost.cli.command.Paging;

@Command(
        name = "webhooks",
        description = "Have clicks, changes to links, finished jobs and blocks sent to your server.",
        footer = {
            "  waypost webhooks add https://shop.example/hooks --events job.finished",
            "  waypost webhooks add https://shop.example/orders --events clicks.batch,link.updated --folder Orders --people-only",
            "  waypost webhooks deliveries whk_3kTMd92LqPz7XaB1"
        })
public final class WebhookCommands extends ApiCommand {
    private static final String WEBHOOK = "/v1/webhooks/{}";

    static final class WebhookId {
        @Parameters(index = "0", paramLabel = "WEBHOOK", description = "The webhook's id.")
        private String id = "";
    }

    static final class WebhookOptions {
        @Option(
                names = "--events",
                paramLabel = "TYPE",
                split = ",",
                description =
                        "clicks.batch, job.finished, link.blocked, link.suspected, campaign.blocked, campaign.suspected and brand.blocked, which are the default; and link.created, link.updated and link.deleted.")
        private @Nullable List<String> events;

        @Option(names = "--description", paramLabel = "TEXT", description = "What the webhook is for.")
        private @Nullable String description;

        @Option(names = "--enabled", arity = "1", paramLabel = "true|false", description = "Whether messages are sent.")
        private @Nullable Boolean enabled;

        @Option(names = "--folder", paramLabel = "NAME", description = "Only links in this folder. Repeatable.")
        private @Nullable List<String> folders;

        @Option(names = "--tag", paramLabel = "TAG", description = "Only links with this tag. Repeatable.")
        private @Nullable List<String> tags;

        @Option(
                names = "--campaign",
                paramLabel = "CAMPAIGN",
                description = "Only this campaign, by id or name. Repeatable.")
        private @Nullable List<String> campaigns;

        @Option(names = "--people-only", negatable = true, description = "Leave bots' taps out of the clicks.")
        private @Nullable Boolean peopleOnly;

        Fields fields(Api api, @Nullable String url) {
            Fields filter = new Fields()
                    .with("folders", folders)
                    .with("tags", tags)
                    .with(
                            "campaignIds",
                            campaigns == null
                                    ? null
                                    : campaigns.stream()
                                            .map(campaign -> NameLookup.campaignId(api, campaign))
                                            .toList())
                    .with("peopleOnly", peopleOnly);
            return new Fields()
                    .with("url", url)
                    .with("events", events)
                    .with("description", description)
                    .with("enabled", enabled)
                    .with("filter", filter.isEmpty() ? null : filter);
        }
    }

    @Command(description = "Add a webhook, and print its signing secret.")
    void add(
            @Parameters(paramLabel = "URL", description = "Takes a POST of JSON.") String url,
            @Mixin WebhookOptions options) {
        output().showOnce(
                        api().post("/v1/webhooks")
                                .body(options.fields(api(), url))
                                .send(),
                        "secret");
    }

    @Command(description = "List the brand's webhooks.")
    void list(@Mixin Paging paging) {
        paging.print(
                output(),
                api().get("/v1/webhooks"),
                "webhooks",
                WebhookCommands::row,
                "id",
                "enabled",
                "url",
                "events",
                "setAside",
                "failing");
    }

    @Command(description = "Show a webhook.")
    void show(@Mixin WebhookId webhook) {
        output().show(api().get(WEBHOOK, webhook.id).send());
    }

    @Command(description = "Change, disable or enable a webhook. --clear filter ends its narrowing.")
    void edit(
            @Mixin WebhookId webhook,
            @Option(names = "--url", paramLabel = "URL", description = "A new address.") @Nullable String url,
            @Mixin WebhookOptions options,
            @Mixin Edit edit) {
        output().show(edit.send(api().patch(WEBHOOK, webhook.id), options.fields(api(), url)));
    }

    @Command(description = "Replace a webhook's secret.")
    void rotate(
            @Mixin WebhookId webhook,
            @Option(
                            names = "--grace-hours",
                            paramLabel = "N",
                            defaultValue = "24",
                            description = "How long the old secret also signs. Default: 24.")
                    int graceHours) {
        Fields request =
                new Fields().with("graceSeconds", Duration.ofHours(graceHours).toSeconds());
        output().showOnce(
                        api().post(WEBHOOK + "/rotate", webhook.id)
                                .body(request)
                                .send(),
                        "secret");
        if (graceHours == 0) {
            terminal().note("The old secret no longer signs. Your receiver refuses messages until it has the new one.");
        }
    }

    @Command(description = "Send a test message.")
    void ping(@Mixin WebhookId webhook) {
        sayQueued(webhook, api().post(WEBHOOK + "/ping", webhook.id).send());
    }

    @Command(description = "List 30 days of deliveries, or show one with its attempts.")
    void deliveries(
            @Mixin WebhookId webhook,
            @Parameters(index = "1", arity = "0..1", paramLabel = "DELIVERY", description = "The delivery to show.")
                    @Nullable
                    String delivery,
            @Option(
                            names = "--state",
                            paramLabel = "pending|delivered|failed",
                            description = "Only those in this state.")
                    @Nullable
                    String state,
            @Mixin Paging paging) {
        if (delivery == null) {
            paging.print(
                    output(),
                    api().get(WEBHOOK + "/deliveries", webhook.id).query("state", state),
                    "deliveries",
                    "id",
                    "type",
                    "state",
                    "createdAt",
                    "nextAttemptAt");
        } else {
            output().show(api().get(WEBHOOK + "/deliveries/{}", webhook.id, delivery)
                    .send());
        }
    }

    @Command(description = "Send a delivery again, now.")
    void retry(
            @Mixin WebhookId webhook,
            @Parameters(index = "1", paramLabel = "DELIVERY", description = "The delivery's id.") String delivery) {
        sayQueued(
                webhook,
                api().post(WEBHOOK + "/deliveries/{}/retry", webhook.id, delivery)
                        .once()
                        .send());
    }

    @Command(description = "Delete a webhook.")
    void remove(@Mixin WebhookId webhook, @Mixin Confirmation confirmation) {
        confirmation.require(
                output(),
                api().get(WEBHOOK + "/removal", webhook.id).send(),
                "Delete " + webhook.id + " and its secret?");
        output().done(api().delete(WEBHOOK, webhook.id).send(), "Removed " + webhook.id + ".");
    }

    private void sayQueued(WebhookId webhook, JsonNode delivery) {
        boolean waits = Output.warnsOf(delivery, "delivery_waits");
        output().done(
                        delivery,
                        (waits ? "Waiting." : "Queued.") + " To see how it went: waypost webhooks deliveries "
                                + webhook.id + " " + delivery.path("id").asText());
    }

    private static JsonNode row(JsonNode webhook) {
        return webhook.<ObjectNode>deepCopy()
                .put("failing", webhook.at("/failing/error").textValue());
    }
}
