package waypost.housekeeping.snapshot;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.Stored;
import waypost.management.audit.AuditEntry;

/**
 * A link or a campaign as one change left it. Its stored names are columns in {@code infra/athena/catalog.json}, and
 * nothing else of an audit entry is copied.
 *
 * @param linkId none on a campaign's line
 * @param destination none for a link that fills its campaign's template
 */
record HistoryLine(
        @JsonProperty("link_id") @Nullable String linkId,
        @JsonProperty("campaign_id") @Nullable String campaignId,
        @JsonProperty("brand_id") String brandId,
        @JsonProperty("version") long version,
        @JsonProperty("changed_at") Instant changedAt,
        @JsonProperty("changed_by") @Nullable String changedBy,
        @JsonProperty("action") String action,
        @JsonProperty("destination") @Nullable String destination,
        @JsonProperty("state") String state,
        @JsonProperty("title") @Nullable String title,
        @JsonProperty("tags") List<String> tags,
        @JsonProperty("folder") @Nullable String folder,
        @JsonProperty("expires_at") @Nullable String expiresAt)
        implements Stored {
    private static final String LINK_CREATED = "link.created";

    /**
     * The log has no entry for a link's creation, so each change of a link also gives the link as it was before. Of
     * those lines, the one with the lowest version is the link as it was made.
     */
    static List<HistoryLine> of(AuditEntry entry) {
        JsonNode before = entry.before();
        JsonNode after = entry.after();
        if (after == null
                || !after.has("version")
                || !(isOfLink(entry) || entry.kind().equals("campaign"))) {
            return List.of();
        }
        HistoryLine change = of(
                entry,
                after,
                entry.at(),
                entry.keyId(),
                entry.action(),
                after.path("state").asText());
        return isOfLink(entry) && before != null ? List.of(creation(entry, before), change) : List.of(change);
    }

    /** Lines with one id stand for the same change. */
    String id() {
        return linkId + " " + campaignId + " " + (action.equals(LINK_CREATED) ? LINK_CREATED : version);
    }

    HistoryLine orEarlier(HistoryLine other) {
        return other.version < version ? other : this;
    }

    private static HistoryLine creation(AuditEntry entry, JsonNode link) {
        String creator = link.path("createdBy").textValue();
        boolean imported = creator == null && !link.hasNonNull("campaignId");
        // The first release's views have no stoppedBy.
        boolean stopped = link.has("stoppedBy")
                ? texts(link.path("stoppedBy")).contains("link")
                : link.path("state").asText().equals("deactivated");
        Instant createdAt = Instant.parse(link.path("createdAt").asText());
        return of(entry, link, createdAt, creator, LINK_CREATED, imported && stopped ? "deactivated" : "active");
    }

    private static HistoryLine of(
            AuditEntry entry, JsonNode view, Instant at, @Nullable String keyId, String action, String state) {
        return new HistoryLine(
                isOfLink(entry) ? entry.subject() : null,
                isOfLink(entry) ? view.path("campaignId").textValue() : entry.subject(),
                entry.brandId(),
                view.path("version").asLong(),
                at,
                keyId,
                action,
                view.path("personal").asBoolean()
                        ? null
                        : view.path("destination").textValue(),
                state,
                view.path("title").textValue(),
                texts(view.path("tags")),
                view.path("folder").textValue(),
                view.path("expiresAt").textValue());
    }

    private static boolean isOfLink(AuditEntry entry) {
        return entry.kind().equals("link");
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
