package waypost.manage.meta;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import waypost.clicks.log.ClickBatch;
import waypost.manage.webhook.Ping;
import waypost.management.abuse.BlockService;
import waypost.management.campaign.CampaignView;
import waypost.management.job.JobView;
import waypost.management.link.LinkView;
import waypost.management.webhook.EventType;

/** The OpenAPI document's {@code webhooks}: the request that a receiver gets for each type of event. */
final class WebhookMessages {
    private record Meaning(String summary, Class<? extends Record> data) {}

    private record Header(String name, String description) {}

    private static final List<Header> HEADERS = List.of(
            new Header("webhook-id", "The same in each attempt, so drop repeats by it"),
            new Header("webhook-timestamp", "The attempt's time, in seconds since 1970"),
            new Header("webhook-signature", "As Standard Webhooks defines it; two after a rotation"));

    private WebhookMessages() {}

    static void describe(ObjectNode webhooks, Schemas schemas) {
        for (EventType type : EventType.values()) {
            String name = Arrays.stream(type.text().split("\\."))
                    .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                    .collect(Collectors.joining());
            Meaning meaning = meaningOf(type);
            ObjectNode post = webhooks.putObject(type.text())
                    .putObject("post")
                    .put("operationId", "on" + name)
                    .put("summary", meaning.summary());
            // Generators write a class for each tag, and would overwrite that of the routes which shared one.
            post.putArray("tags").add("receiver");
            post.putArray("security");
            ArrayNode parameters = post.putArray("parameters");
            HEADERS.forEach(header -> parameters
                    .addObject()
                    .put("name", header.name())
                    .put("in", "header")
                    .put("required", true)
                    .put("description", header.description())
                    .set("schema", schemas.of(String.class)));
            post.putObject("requestBody")
                    .put("required", true)
                    .putObject("content")
                    .putObject("application/json")
                    .set("schema", schemas.messageOf(name + "Message", type.text(), meaning.data()));
            ObjectNode responses = post.putObject("responses");
            responses.putObject("2XX").put("description", "Taken. Answer within 15 seconds");
            responses.putObject("410").put("description", "Disables the webhook");
            responses.putObject("default").put("description", "Tried again for three days, except for a ping");
        }
    }

    private static Meaning meaningOf(EventType type) {
        return switch (type) {
            case CLICKS -> new Meaning("Taps have arrived", ClickBatch.class);
            case JOB_FINISHED -> new Meaning("A job has ended", JobView.class);
            case LINK_CREATED -> new Meaning("A link was made, other than by a job", LinkView.class);
            case LINK_UPDATED -> new Meaning("A link was changed", LinkView.class);
            case LINK_DELETED -> new Meaning("A link was deleted", LinkView.class);
            case LINK_BLOCKED -> new Meaning("A link was blocked", LinkView.class);
            case LINK_SUSPECTED -> new Meaning("A link was put behind a notice", LinkView.class);
            case CAMPAIGN_BLOCKED -> new Meaning("A campaign was blocked", CampaignView.class);
            case CAMPAIGN_SUSPECTED -> new Meaning("A campaign was put behind a notice", CampaignView.class);
            case BRAND_BLOCKED -> new Meaning("The brand was blocked", BlockService.BrandBlocked.class);
            case PING -> new Meaning("The brand asked for a test", Ping.class);
        };
    }
}
