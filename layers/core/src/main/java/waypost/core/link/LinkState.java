package waypost.core.link;

import com.fasterxml.jackson.annotation.JsonProperty;

/** A link's state, from the one that overrules all others to the one that overrules none. */
public enum LinkState {
    @JsonProperty("deleted")
    DELETED,
    @JsonProperty("blocked")
    BLOCKED,
    @JsonProperty("deactivated")
    DEACTIVATED,
    /** Past its expiry, or over its click cap. */
    @JsonProperty("expired")
    EXPIRED,
    @JsonProperty("suspicious")
    SUSPICIOUS,
    @JsonProperty("active")
    ACTIVE
}
