package waypost.screening;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How one feed stands. */
public record FeedStatus(
        String name,

        @JsonPropertyDescription("Names the last good list; null until there is one") @Nullable
        String digest,

        @JsonPropertyDescription("Names the list that existing links have been checked against") @Nullable
        String sweptDigest,

        long entries,

        @JsonPropertyDescription("When the feed last gave a good list") @Nullable
        Instant refreshedAt,

        @JsonPropertyDescription("Why the latest refresh was not used") @Nullable
        String error) {}
