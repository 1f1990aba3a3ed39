package waypost.core.storage;

/**
 * A record that outlives the process that wrote it: an item, a line of an object, or a message. Each of its components,
 * and of the records and enums within it, gives its stored name with {@code @JsonProperty}, so that Java names can change.
 */
public interface Stored {}
