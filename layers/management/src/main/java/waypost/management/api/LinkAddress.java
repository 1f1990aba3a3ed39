package waypost.management.api;

import org.jspecify.annotations.Nullable;

/** A link as a caller names it, not yet checked. No domain means the shared one. */
public record LinkAddress(@Nullable String domain, String code) {}
