package waypost.core.storage;

/** A document and the version of the item that held it, for a write that must not overwrite a later change. */
public record Versioned<T>(T value, long version) {}
