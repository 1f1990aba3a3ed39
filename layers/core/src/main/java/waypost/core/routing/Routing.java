package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;

/**
 * How a link chooses among destinations and sends a viewer there.
 *
 * @param rules tried in order, before the split
 * @param fallback where an expired or capped link leads
 */
public record Routing(
        @JsonProperty("redirectStatus") int redirectStatus,
        @JsonProperty("forwardQuery") boolean forwardQuery,
        @JsonProperty("utm") @Nullable Utm utm,
        @JsonProperty("rules") List<Rule> rules,
        @JsonProperty("split") List<Variant> split,
        @JsonProperty("fallback") @Nullable Destination fallback) {
    public static final Routing PLAIN = new Routing(302, true, null, List.of(), List.of(), null);

    public Destination withUtm(Destination destination) {
        return utm == null ? destination : utm.addTo(destination);
    }

    /** Every destination of the rules, the split and the fallback. */
    public Stream<Destination> destinations() {
        return Stream.of(
                        rules.stream().map(Rule::destination),
                        split.stream().map(Variant::destination),
                        Stream.ofNullable(fallback))
                .flatMap(Function.identity());
    }
}
