package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.http.Percent;

/** Campaign parameters that are added to each of a link's destinations. */
public record Utm(
        @JsonProperty("source") @Nullable String source,
        @JsonProperty("medium") @Nullable String medium,
        @JsonProperty("campaign") @Nullable String campaign,
        @JsonProperty("term") @Nullable String term,
        @JsonProperty("content") @Nullable String content) {
    /** A parameter that the owner wrote into the destination stays as written. */
    public Destination addTo(Destination destination) {
        return destination.withParameters(pairs());
    }

    /** The names of the parameters for which a destination has a value of its own, and another one. */
    public List<String> overriddenBy(Destination destination) {
        return pairs().stream()
                .filter(destination::contradicts)
                .map(pair -> pair.split("=", 2)[0])
                .toList();
    }

    private List<String> pairs() {
        return List.of(
                pair("source", source),
                pair("medium", medium),
                pair("campaign", campaign),
                pair("term", term),
                pair("content", content));
    }

    private static String pair(String name, @Nullable String value) {
        return value == null ? "" : "utm_" + name + "=" + Percent.encodeComponent(value);
    }
}
