package waypost.redirect;

import java.time.Duration;
import waypost.core.http.Reply;

/** How long the edge may keep an answer. It never serves one stale, since that could be a link that has been stopped. */
final class Caching {
    static final Duration USUAL = Duration.ofSeconds(10);
    /** Short, so that a link that was tapped just before it was made is not hidden for long. */
    static final Duration UNKNOWN = Duration.ofSeconds(2);

    private Caching() {}

    static Reply never(Reply reply) {
        return reply.withHeader("cache-control", "no-store");
    }

    /** Rounds down, and keeps nothing for longer than is usual. */
    static Reply atMost(Duration lifetime, Reply reply) {
        return reply.withHeader(
                "cache-control",
                "s-maxage=" + Math.clamp(lifetime.toSeconds(), 0, USUAL.toSeconds()) + ", stale-if-error=0");
    }
}
