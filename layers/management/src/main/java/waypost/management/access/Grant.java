package waypost.management.access;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.campaign.Campaign;
import waypost.core.http.Problem;
import waypost.core.link.Link;
import waypost.core.link.LinkContext;
import waypost.core.storage.Stored;

/**
 * What a key or a member may do in its brand: a role, narrowed by scopes, folders and an expiry.
 *
 * @param scopes null for all
 * @param folders null for the whole brand, which includes what is in no folder
 */
public record Grant(
        @JsonProperty("role") Role role,

        @JsonProperty("scopes") @JsonSetter(nulls = Nulls.SET) @Nullable
        List<Scope> scopes,

        @JsonProperty("folders") @JsonSetter(nulls = Nulls.SET) @Nullable
        List<String> folders,

        @JsonProperty("expiresAt") @Nullable Instant expiresAt)
        implements Stored {
    public Grant {
        // An empty list is not stored, so it would come back as "all".
        if ((scopes != null && scopes.isEmpty()) || (folders != null && folders.isEmpty())) {
            throw new IllegalArgumentException("a grant's list is null or has entries");
        }
    }

    /** All that the role allows, for good. */
    public static Grant of(Role role) {
        return new Grant(role, null, null, null);
    }

    public boolean holdsAt(Instant time) {
        return expiresAt == null || time.isBefore(expiresAt);
    }

    public boolean has(Scope scope) {
        return scopes == null || scopes.contains(scope);
    }

    public boolean coversAllFolders() {
        return folders == null;
    }

    /** Whether it has every scope and every folder. */
    public boolean isWhole() {
        return folders == null && (scopes == null || scopes.size() == Scope.values().length);
    }

    /** Null stands for no folder. */
    public boolean coversFolder(@Nullable String folder) {
        return isAmong(folder, folders);
    }

    /** No list stands for every folder, and for none. Letter case does not tell folders apart. */
    public static boolean isAmong(@Nullable String folder, @Nullable List<String> folders) {
        return folders == null || folders.stream().anyMatch(own -> own.equalsIgnoreCase(folder));
    }

    public boolean covers(Campaign campaign) {
        return coversFolder(campaign.settings().folder());
    }

    /** Whether it may see a link: one in its folders, and a personal link only if it may see recipients. */
    public boolean covers(LinkContext link) {
        return coversFolder(link.folder().orElse(null)) && (has(Scope.RECIPIENTS) || !isPersonal(link.link()));
    }

    /** A campaign's link that came from a file of recipients, or that holds a recipient's values. */
    public static boolean isPersonal(Link link) {
        return link.settings().campaignId() != null
                && (link.creation().jobId() != null || !link.settings().values().isEmpty());
    }

    /** Whether the other allows nothing that this one does not, however long each lasts. */
    public boolean includes(Grant other) {
        return role.includes(other.role)
                && List.of(Scope.values()).stream().allMatch(scope -> has(scope) || !other.has(scope))
                && (other.folders == null
                        ? folders == null
                        : other.folders.stream().allMatch(this::coversFolder));
    }

    /** Whether it lasts at least until then. Null stands for ever. */
    public boolean lastsUntil(@Nullable Instant end) {
        return expiresAt == null || (end != null && !end.isAfter(expiresAt));
    }

    /** For a route that needs a further scope for only some of what it does. */
    public void require(Scope scope, String forWhat) {
        if (!has(scope)) {
            throw Problem.forbidden(forWhat + " needs the " + scope.word() + " scope.");
        }
    }

    /** For a folder that the caller names, as opposed to that of a thing which it must not learn of. */
    public void requireFolder(@Nullable String folder) {
        if (folders != null && !coversFolder(folder)) {
            throw Problem.forbidden("Your access covers only these folders: " + String.join(", ", folders) + ".");
        }
    }
}
