package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import waypost.core.http.Destination;

/** One arm of a weighted split. Its name is what reports show. */
public record Variant(
        @JsonProperty("name") String name,
        @JsonProperty("weight") int weight,
        @JsonProperty("destination") Destination destination) {
    public Variant leadingTo(Destination other) {
        return new Variant(name, weight, other);
    }
}
