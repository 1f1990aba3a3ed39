package waypost.core.storage;

/** The sparse indexes that the links and control tables each have. On AWS they lag a little behind writes. */
public enum Index {
    /** Lists a brand's things. */
    BY_OWNER,
    /** Finds things across brands: by destination host, by API key, by state. */
    BY_TOPIC;

    /** An item's place in an index. */
    public record Entry(String partition, String sort) {
        public Entry {
            Limits.checkKey(partition, sort);
        }
    }
}
