package waypost.manage.report;

import org.jspecify.annotations.Nullable;

/**
 * One of the {@link TopLinks}.
 *
 * @param domain as a link's own routes take it
 */
public record TopLink(
        String domain,
        String code,
        String shortUrl,
        @Nullable String title,
        long clicks) {}
