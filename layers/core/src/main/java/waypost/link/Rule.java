package waypost.link;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends some viewers elsewhere. Each condition that is given must hold; a list holds if any of its values does. */
public record Rule(
        List<String> countries,
        List<Os> os,
        List<String> languages,
        @Nullable Instant from,
        @Nullable Instant until,
        Destination destination) {

    public boolean matches(Viewer viewer, Instant now) {
        return allows(countries, viewer.country())
                && allows(os, viewer.os())
                && allows(languages, viewer.language())
                && (from == null || !now.isBefore(from))
                && (until == null || now.isBefore(until));
    }

    private static <T> boolean allows(List<T> values, @Nullable T value) {
        return values.isEmpty() || (value != null && values.contains(value));
    }
}
