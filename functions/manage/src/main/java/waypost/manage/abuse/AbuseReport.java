package waypost.manage.abuse;

import org.jspecify.annotations.Nullable;

/** What a stranger says about a short link. */
public record AbuseReport(
        String shortUrl,
        Review.@Nullable Category category,
        @Nullable String details) {}
