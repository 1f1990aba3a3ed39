package waypost.core.routing;

import org.jspecify.annotations.Nullable;

/**
 * What a rule may know of whoever tapped. It is all in the edge's cache key.
 *
 * @param country ISO 3166-1, in capitals
 * @param language the most preferred one, as {@link Languages} spells it
 */
public record Viewer(
        @Nullable String country, Os os, @Nullable String language) {}
