package waypost.core.link;

import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.routing.Variant;

/**
 * Where a link sends one viewer at one time, with UTM fields added.
 *
 * @param rule the index of the rule that matched
 * @param split the variants among which the edge picks; the destination is then the first one's. A campaign's
 *     recipient has just one
 * @param status that of a plain tap on a live link
 */
public record Route(
        Destination destination, @Nullable Integer rule, List<Variant> split, int status, boolean forwardQuery) {
    /** The same rule and variant, reached at another address. */
    public Route leadingTo(Destination other) {
        return new Route(
                other,
                rule,
                split.stream().map(variant -> variant.leadingTo(other)).toList(),
                status,
                forwardQuery);
    }
}
