package waypost.core.domain;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.storage.Key;
import waypost.core.storage.Stored;
import waypost.core.storage.TableName;

/**
 * A verified domain: whose it is, and what it answers besides links. Links that another brand made on it are retired.
 *
 * @param files the content of {@code robots.txt} and the app association files, by path
 */
public record Site(
        @JsonProperty("domain") Domain domain,
        @JsonProperty("brandId") String brandId,
        @JsonProperty("rootRedirect") @Nullable Destination rootRedirect,
        @JsonProperty("unknownRedirect") @Nullable Destination unknownRedirect,
        @JsonProperty("files") Map<String, String> files)
        implements Stored {
    /** Where a path with no link or file leads. Programs that ask under {@code .well-known} need an honest 404. */
    public Optional<Destination> redirectFor(String path) {
        return path.contains(".well-known/")
                ? Optional.empty()
                : Optional.ofNullable(path.equals("/") ? rootRedirect : unknownRedirect);
    }

    public static Key storageKey(Domain domain) {
        return TableName.LINKS.key("domain#" + domain.name());
    }
}
