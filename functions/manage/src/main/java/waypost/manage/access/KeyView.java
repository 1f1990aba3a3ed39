package waypost.manage.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.management.access.ApiKey;
import waypost.management.access.Role;

/** An API key as the API shows it. */
public record KeyView(
        String id,
        String name,
        Role role,
        Instant createdAt,

        @JsonPropertyDescription("When the key stops, or stopped, working") @Nullable
        Instant expiresAt,

        @JsonPropertyDescription("The key itself, shown only when it is made")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String apiKey) {
    static KeyView of(ApiKey key) {
        return of(key, null);
    }

    static KeyView of(ApiKey key, @Nullable String token) {
        return new KeyView(key.id(), key.name(), key.role(), key.createdAt(), key.expiresAt(), token);
    }
}
