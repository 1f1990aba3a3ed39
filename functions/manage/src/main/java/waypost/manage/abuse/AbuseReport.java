package waypost.manage.abuse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** What a stranger says about a short link. */
public record AbuseReport(
        @JsonPropertyDescription("The short link, a message that holds it, or its code alone")
        String shortUrl,

        Review.@Nullable Category category,
        @Nullable String details) {}
