package waypost.management.url;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How one feed stands. */
public record FeedStatus(
        @JsonProperty("name") String name,

        @JsonProperty("digest") @JsonPropertyDescription("Names the last good list; null until there is one") @Nullable
        String digest,

        @JsonProperty("sweptDigest")
        @JsonPropertyDescription("Names the list that existing links have been checked against")
        @Nullable
        String sweptDigest,

        @JsonProperty("entries") long entries,

        @JsonProperty("refreshedAt") @JsonPropertyDescription("When the feed last gave a good list") @Nullable
        Instant refreshedAt,

        @JsonProperty("error") @JsonPropertyDescription("Why the latest refresh was not used") @Nullable
        String error) {}
