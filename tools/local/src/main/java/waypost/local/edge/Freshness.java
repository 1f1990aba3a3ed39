package waypost.local.edge;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import waypost.core.http.Reply;

/**
 * How long CloudFront may use an origin's answer. Where AWS leaves that open, this takes the reading that keeps an
 * answer longest, so that a deadline met here is met there.
 *
 * @param staleIfError for how much longer it stands in for an origin that fails
 */
record Freshness(Duration lifetime, Duration staleIfError) {
    private static final Freshness NONE = new Freshness(Duration.ZERO, Duration.ZERO);
    private static final Set<Integer> CACHED_ERRORS =
            Set.of(400, 403, 404, 405, 410, 412, 414, 415, 500, 501, 502, 503, 504);

    static Freshness of(Reply reply) {
        String control = reply.headers().getOrDefault("cache-control", "");
        boolean error = reply.status() >= 400;
        if (control.contains("no-store")
                || control.contains("no-cache")
                || control.contains("private")
                || (error && !CACHED_ERRORS.contains(reply.status()))) {
            return NONE;
        }
        Duration asked = directive(control, "s-maxage=")
                .or(() -> directive(control, "max-age="))
                .orElse(Duration.ZERO);
        if (error) {
            Duration least = EdgePolicy.ERROR_TTLS.getOrDefault(reply.status(), Duration.ZERO);
            return new Freshness(asked.compareTo(least) > 0 ? asked : least, Duration.ZERO);
        }
        return new Freshness(asked, directive(control, "stale-if-error=").orElse(EdgePolicy.MAX_TTL));
    }

    /** The directive's value, capped by the policy. */
    private static Optional<Duration> directive(String control, String name) {
        int at = control.indexOf(name);
        if (at < 0) {
            return Optional.empty();
        }
        long seconds = 0;
        for (int i = at + name.length(); i < control.length() && Character.isDigit(control.charAt(i)); i++) {
            seconds = Math.min(seconds * 10 + Character.digit(control.charAt(i), 10), EdgePolicy.MAX_TTL.toSeconds());
        }
        return Optional.of(Duration.ofSeconds(seconds));
    }
}
