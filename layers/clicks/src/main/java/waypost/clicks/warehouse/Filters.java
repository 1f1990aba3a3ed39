package waypost.clicks.warehouse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.stream.Stream;
import waypost.core.storage.Stored;

/** Which clicks a report counts: those that meet all the conditions. */
public record Filters(@JsonProperty("conditions") List<Condition> conditions) implements Stored {
    public static final Filters NONE = new Filters(List.of());

    /** A click meets it if it is in any of the groups with these keys. */
    public record Condition(
            @JsonProperty("grouping") Grouping grouping,
            @JsonProperty("keys") List<String> keys) {
        /** In one order, so that equal questions share an answer. */
        public Condition {
            keys = keys.stream().distinct().sorted().toList();
        }
    }

    public static Filters of(Grouping grouping, String key) {
        return new Filters(List.of(new Condition(grouping, List.of(key))));
    }

    public Stream<Grouping> groupings() {
        return conditions.stream().map(Condition::grouping);
    }
}
