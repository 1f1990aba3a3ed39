package waypost.core.routing;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;

/** Sends some viewers elsewhere. Each condition that is given must hold; a list holds if any of its values does. */
public record Rule(
        @JsonProperty("countries") List<String> countries,
        @JsonProperty("os") List<Os> os,
        @JsonProperty("languages") List<String> languages,
        @JsonProperty("from") @Nullable Instant from,
        @JsonProperty("until") @Nullable Instant until,
        @JsonProperty("destination") Destination destination) {
    public Rule leadingTo(Destination other) {
        return new Rule(countries, os, languages, from, until, other);
    }

    public boolean matches(Viewer viewer, Instant now) {
        return allows(countries, viewer.country())
                && allows(os, viewer.os())
                && allowsLanguage(viewer.language())
                && (from == null || !now.isBefore(from))
                && (until == null || now.isBefore(until));
    }

    private boolean allowsLanguage(@Nullable String language) {
        return languages.isEmpty()
                || (language != null && languages.stream().anyMatch(each -> Languages.includes(each, language)));
    }

    private static <T> boolean allows(List<T> values, @Nullable T value) {
        return values.isEmpty() || (value != null && values.contains(value));
    }
}
