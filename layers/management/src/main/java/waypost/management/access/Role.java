package waypost.management.access;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a key or a member may do. Each role may do all that the ones after it may. */
public enum Role {
    /** Manages keys, domains, webhooks and the brand's settings. */
    @JsonProperty("admin")
    ADMIN,
    /** Creates and changes links, campaigns and jobs. */
    @JsonProperty("editor")
    EDITOR,
    /** Reads. */
    @JsonProperty("viewer")
    VIEWER;

    public boolean includes(Role other) {
        return compareTo(other) <= 0;
    }
}
