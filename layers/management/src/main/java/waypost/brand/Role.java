package waypost.brand;

/** What a brand's key may do. Each role may do all that the ones after it may. */
public enum Role {
    /** Manages keys, domains, webhooks and the brand's settings. */
    ADMIN,
    /** Creates and changes links, campaigns and jobs. */
    EDITOR,
    /** Reads. */
    VIEWER
}
