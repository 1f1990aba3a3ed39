package waypost.management.api;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import waypost.core.http.Problem;

/** The versions that a change is meant for. With none, it applies to any. */
public record IfMatch(List<String> versions) {
    static IfMatch parse(Optional<String> header) {
        return new IfMatch(header.stream()
                .flatMap(value -> Arrays.stream(value.split(",")))
                .map(tag -> tag.strip().replaceAll("^W/|\"", ""))
                .toList());
    }

    public void check(long version) {
        if (!versions.isEmpty() && !versions.contains("*") && !versions.contains(Long.toString(version))) {
            throw Problem.of(
                    412, "stale_version", "This has changed since you read it: it is now at version " + version + ".");
        }
    }
}
