package waypost.core.campaign;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import waypost.core.http.Destination;
import waypost.core.http.Percent;

/**
 * A campaign's destination, with placeholders such as {@code {customer_id}}. It has passed the destination checks, and
 * no placeholder stands before its path.
 */
public record Template(@JsonValue String url) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Template {}

    /** The placeholders' names, once each, in order. */
    public List<String> placeholders() {
        return Placeholders.namesIn(url);
    }

    /** Fills in the values, each encoded so that it stays one value. A missing one is left empty. */
    public Destination fill(Map<String, String> values) {
        return new Destination(Placeholders.fill(url, name -> Percent.encodeComponent(values.getOrDefault(name, ""))));
    }

    public Optional<String> host() {
        return new Destination(url).host();
    }
}
