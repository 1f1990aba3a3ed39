package waypost.manage.link;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Template;
import waypost.core.link.Link;
import waypost.core.storage.Item;
import waypost.core.storage.Page;
import waypost.core.storage.Query;
import waypost.core.storage.SortKeys;
import waypost.core.storage.Tables;
import waypost.management.access.Access;
import waypost.management.api.ApiJson;
import waypost.management.api.Call;
import waypost.management.api.Checks;
import waypost.management.api.Operation;
import waypost.management.api.Router;
import waypost.management.audit.AuditEntry;
import waypost.management.audit.AuditLog;
import waypost.management.office.Office;

/**
 * Where a link pointed, and when. It merges the link's audit entries with its campaign's, and ends with the link's
 * creation, which is read from the link itself so that making a link stays one write.
 */
final class LinkHistory {
    public record HistoryEntry(
            Instant at,

            @JsonPropertyDescription("The API key that made the change; null where a job made the link") @Nullable
            String keyId,

            @JsonPropertyDescription("Such as link.created, link.edited or campaign.edited")
            String action,

            @JsonPropertyDescription("Where the link pointed from this moment on")
            String destination,

            @JsonPropertyDescription("The link, or for a campaign's action the campaign") @Nullable
            JsonNode before,

            @Nullable JsonNode after) {}

    private static final int MAX_PAGE_BYTES = 2 * 1024 * 1024;
    private static final Pattern CURSOR = Pattern.compile("[0-9A-Za-z:.#-]{1,100}");

    private final Tables tables;
    private final Link link;
    private final Query ofLink;
    private final @Nullable Query ofCampaign;
    private final JsonNode atBirth;

    private LinkHistory(Office office, Link link) {
        this.tables = office.tables();
        this.link = link;
        this.ofLink = AuditLog.ofSubject(link.key().id());
        String campaignId = link.settings().campaignId();
        this.ofCampaign = campaignId == null ? null : AuditLog.ofSubject(campaignId);
        this.atBirth = first(ofLink)
                .map(AuditEntry::before)
                .orElseGet(() -> ApiJson.tree(office.links().view(link)));
    }

    static void addTo(Router router, Office office) {
        router.add(
                Operation.get(
                                "/v1/links/{code}/history",
                                "getLinkHistory",
                                "List a link's changes, newest first",
                                Access.VIEWER)
                        .onDomain()
                        .query(
                                "at",
                                Instant.class,
                                "Start from this moment: the first entry then says where the link pointed")
                        .lists(HistoryEntry.class),
                call -> call.reply(new LinkHistory(office, office.links().require(call)).page(call)));
    }

    private Page<HistoryEntry> page(Call call) {
        String born = SortKeys.of(link.creation().at());
        String upTo = call.query("cursor")
                .map(cursor -> Checks.shape(
                        "cursor",
                        cursor.replace('_', '#'),
                        CURSOR,
                        "use the nextCursor that this list gave, unchanged"))
                .or(() -> call.queryTime("at").map(at -> SortKeys.of(at) + "~"))
                .orElse("~");
        if (upTo.compareTo(born) < 0) {
            return new Page<>(List.of(), null);
        }
        int limit = call.limit();
        List<Item> items = Stream.concat(Stream.of(ofLink), Stream.ofNullable(ofCampaign))
                .flatMap(query -> tables.queryAll(
                                query.between(born, upTo).reversed().limitedTo(limit + 1))
                        .limit(limit + 1L))
                .filter(item -> item.read(AuditEntry.class).before() != null)
                .sorted(Comparator.comparing((Item item) -> item.key().sort()).reversed())
                .toList();
        List<HistoryEntry> entries = new ArrayList<>();
        long bytes = 0;
        for (Item item : items) {
            bytes += item.sizeBytes();
            if (entries.size() == limit || bytes > MAX_PAGE_BYTES) {
                return new Page<>(entries, item.key().sort().replace('#', '_'));
            }
            AuditEntry change = item.read(AuditEntry.class);
            JsonNode state = change.subject().equals(link.key().id())
                    ? requireNonNull(change.after())
                    : linkAt(item.key().sort());
            entries.add(new HistoryEntry(
                    change.at(),
                    change.keyId(),
                    change.action(),
                    destination(state, item.key().sort()),
                    change.before(),
                    change.after()));
        }
        if (entries.size() == limit) {
            return new Page<>(entries, born);
        }
        entries.add(creation(born + "#" + SortKeys.of(2)));
        return new Page<>(entries, null);
    }

    private HistoryEntry creation(String moment) {
        String destination = destination(atBirth, moment);
        ObjectNode after = atBirth.deepCopy();
        after.put("destination", destination)
                .put("state", "active")
                .putNull("reason")
                .put("version", 1);
        return new HistoryEntry(
                link.creation().at(), link.creation().keyId(), "link.created", destination, null, after);
    }

    private JsonNode linkAt(String moment) {
        return first(ofLink.between(null, moment).reversed())
                .map(AuditEntry::after)
                .orElse(atBirth);
    }

    private String destination(JsonNode state, String moment) {
        if (ofCampaign == null || !state.path("personal").asBoolean()) {
            return state.path("destination").asText();
        }
        Map<String, String> values = new HashMap<>();
        state.path("values")
                .properties()
                .forEach(value -> values.put(value.getKey(), value.getValue().asText()));
        JsonNode campaign = first(ofCampaign.between(null, moment).reversed())
                .or(() -> first(requireNonNull(ofCampaign)))
                .map(AuditEntry::after)
                .orElseThrow();
        return new Template(campaign.path("destination").asText()).fill(values).url();
    }

    private Optional<AuditEntry> first(Query query) {
        return tables.queryAll(query.limitedTo(1)).findFirst().map(item -> item.read(AuditEntry.class));
    }
}
