package waypost.core.storage;

import org.jspecify.annotations.Nullable;

/** Which page of a list a caller wants. The first has no cursor. */
public record PageRequest(int limit, @Nullable String cursor) {}
