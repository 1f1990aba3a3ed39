package waypost.tap;

/** A link's state, from the one that overrules all others to the one that overrules none. */
public enum LinkState {
    DELETED,
    BLOCKED,
    DEACTIVATED,
    /** Past its expiry, or over its click cap. */
    EXPIRED,
    SUSPICIOUS,
    ACTIVE
}
