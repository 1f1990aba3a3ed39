package waypost.management.job;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.json.Json;
import waypost.core.link.PasswordHash;
import waypost.management.api.Patch;
import waypost.management.api.SchemaName;
import waypost.management.link.LinkRequest;

/**
 * What an edit does to each of its links, in the order of the components.
 *
 * @param set a merge patch. It has no password but null, since a job is stored
 * @param password the hash of the one that was asked for
 */
public record LinkChange(
        @JsonProperty("set") @Nullable JsonNode set,
        @JsonProperty("password") @Nullable PasswordHash password,
        @JsonProperty("moveHost") @Nullable Replacement moveHost,
        @JsonProperty("renameTag") @Nullable Replacement renameTag,
        @JsonProperty("renameFolder") @Nullable Replacement renameFolder,
        @JsonProperty("removeTags") List<String> removeTags,
        @JsonProperty("addTags") List<String> addTags,
        @JsonProperty("action") @Nullable Action action) {

    /** One host, tag or folder in place of another. */
    @SchemaName("Replacement")
    public record Replacement(
            @JsonProperty("from") String from,
            @JsonProperty("to") String to) {}

    public enum Action {
        @JsonProperty("deactivate")
        DEACTIVATE,
        @JsonProperty("reactivate")
        REACTIVATE,
        @JsonProperty("delete")
        DELETE
    }

    public static LinkChange ofTag(Replacement names) {
        return new LinkChange(null, null, null, names, null, List.of(), List.of(), null);
    }

    public static LinkChange ofFolder(Replacement names) {
        return new LinkChange(null, null, null, null, names, List.of(), List.of(), null);
    }

    public Patch<LinkRequest> patch() {
        return Patch.of(
                LinkRequest.class, set == null || set.isNull() ? Json.tree(Map.of()) : set, LinkRequest.FIXED_FIELDS);
    }

    /** The fields of a link's view that it may change. */
    public List<String> fields() {
        Set<String> fields = new LinkedHashSet<>();
        if (set != null) {
            set.fieldNames().forEachRemaining(name -> fields.add(name.equals("password") ? "hasPassword" : name));
        }
        if (password != null) {
            fields.add("hasPassword");
        }
        if (moveHost != null) {
            fields.addAll(List.of("destination", "rules", "split", "fallback", "app"));
        }
        if (renameFolder != null) {
            fields.add("folder");
        }
        if (renameTag != null || !removeTags.isEmpty() || !addTags.isEmpty()) {
            fields.add("tags");
        }
        if (action != null) {
            fields.add("state");
        }
        return List.copyOf(fields);
    }

    public boolean changesSettings() {
        return fields().size() > (action == null ? 0 : 1);
    }

    /** Whether it does no more than a suspended brand may. */
    public boolean onlyStops() {
        return !changesSettings() && action != Action.REACTIVATE;
    }
}
