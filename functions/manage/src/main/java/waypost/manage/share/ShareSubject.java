package waypost.manage.share;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.storage.Stored;
import waypost.management.api.SchemaName;

/**
 * What a share reports on.
 *
 * @param id a link's or a campaign's id, or the tag or folder itself
 */
record ShareSubject(
        @JsonProperty("kind") Kind kind, @JsonProperty("id") String id) implements Stored {
    @SchemaName("ShareKind")
    enum Kind {
        @JsonProperty("link")
        LINK,
        @JsonProperty("campaign")
        CAMPAIGN,
        @JsonProperty("tag")
        TAG,
        @JsonProperty("folder")
        FOLDER
    }
}
