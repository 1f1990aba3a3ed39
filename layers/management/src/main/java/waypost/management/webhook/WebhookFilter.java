package waypost.management.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.management.api.Warning;

/** Narrows a webhook. A link must match one name of each list that is not empty. */
public record WebhookFilter(
        @JsonProperty("folders") @JsonPropertyDescription("Only links in one of these folders")
        List<String> folders,

        @JsonProperty("tags") @JsonPropertyDescription("Only links with one of these tags")
        List<String> tags,

        @JsonProperty("campaignIds") @JsonPropertyDescription("Only these campaigns, with their links and jobs")
        List<String> campaignIds,

        @JsonProperty("peopleOnly") @JsonPropertyDescription("Leaves bots' taps out of batches of clicks") @Nullable
        Boolean peopleOnly) {
    public static final WebhookFilter NONE = new WebhookFilter(List.of(), List.of(), List.of(), false);

    public boolean leavesOutBots() {
        return Boolean.TRUE.equals(peopleOnly);
    }

    public boolean passesLink(@Nullable String folder, List<String> linkTags, @Nullable String campaignId) {
        return passesFolder(folder)
                && passesCampaign(campaignId)
                && (tags.isEmpty() || linkTags.stream().anyMatch(tag -> has(tags, tag)));
    }

    /** An event is judged only by what its subject can have: a campaign has no tags, and a job no folder. */
    public boolean passes(EventType type, JsonNode data) {
        String folder = data.path("folder").textValue();
        String campaignId = data.path("campaignId").textValue();
        return switch (type) {
            case LINK_CREATED, LINK_UPDATED, LINK_DELETED, LINK_BLOCKED, LINK_SUSPECTED ->
                passesLink(
                        folder,
                        data.path("tags").valueStream().map(JsonNode::asText).toList(),
                        campaignId);
            case CAMPAIGN_BLOCKED, CAMPAIGN_SUSPECTED ->
                passesFolder(folder) && passesCampaign(data.path("id").textValue());
            case JOB_FINISHED -> passesCampaign(campaignId);
            case CLICKS, BRAND_BLOCKED, PING -> true;
        };
    }

    /** Names the parts that narrow none of these events. */
    List<Warning> warningsFor(List<EventType> events) {
        List<String> unused = new ArrayList<>();
        if (!folders.isEmpty() && noneAbout(events, "clicks.", "link.", "campaign.")) {
            unused.add("folders");
        }
        if (!tags.isEmpty() && noneAbout(events, "clicks.", "link.")) {
            unused.add("tags");
        }
        if (!campaignIds.isEmpty() && noneAbout(events, "clicks.", "link.", "campaign.", "job.")) {
            unused.add("campaignIds");
        }
        if (leavesOutBots() && noneAbout(events, "clicks.")) {
            unused.add("peopleOnly");
        }
        return unused.stream()
                .map(part -> new Warning(
                        "filter_unused",
                        "The filter's " + part + " narrows none of the events that this webhook takes."))
                .toList();
    }

    private static boolean noneAbout(List<EventType> events, String... prefixes) {
        return events.stream().noneMatch(type -> Stream.of(prefixes).anyMatch(type.text()::startsWith));
    }

    private boolean passesFolder(@Nullable String folder) {
        return folders.isEmpty() || has(folders, folder);
    }

    private boolean passesCampaign(@Nullable String id) {
        return campaignIds.isEmpty() || (id != null && campaignIds.contains(id));
    }

    private static boolean has(List<String> names, @Nullable String name) {
        return names.stream().anyMatch(each -> each.equalsIgnoreCase(name));
    }
}
