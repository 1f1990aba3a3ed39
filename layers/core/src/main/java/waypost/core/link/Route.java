package waypost.core.link;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.routing.Routing;
import waypost.core.routing.Variant;
import waypost.core.routing.Viewer;

/**
 * Where a link sends one viewer at one time, with UTM fields added.
 *
 * @param rule the index of the rule that matched
 * @param split the variants among which the edge picks; the destination is then the first one's
 */
public record Route(Destination destination, @Nullable Integer rule, List<Variant> split) {
    public static Route of(LinkContext context, Viewer viewer, Instant now) {
        Routing routing = context.link().settings().effectiveRouting();
        for (int i = 0; i < routing.rules().size(); i++) {
            if (routing.rules().get(i).matches(viewer, now)) {
                return new Route(routing.withUtm(routing.rules().get(i).destination()), i, List.of());
            }
        }
        if (routing.split().isEmpty()) {
            return new Route(routing.withUtm(context.destination()), null, List.of());
        }
        List<Variant> split = routing.split().stream()
                .map(variant -> new Variant(variant.name(), variant.weight(), routing.withUtm(variant.destination())))
                .toList();
        return new Route(split.getFirst().destination(), null, split);
    }
}
