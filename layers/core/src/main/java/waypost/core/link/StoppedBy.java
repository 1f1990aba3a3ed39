package waypost.core.link;

/** What can deactivate a link. Each is undone separately. */
public enum StoppedBy {
    LINK,
    CAMPAIGN,
    /** The link's domain no longer belongs to its brand. */
    DOMAIN
}
