package waypost.core.link;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.routing.Viewer;
import waypost.core.stop.Hold;

/** What a tap comes to. */
public sealed interface Resolution {
    /** No link has this code and sender header. */
    record Unknown() implements Resolution {}

    record Deactivated() implements Resolution {}

    record Blocked(Hold hold) implements Resolution {}

    record Expired(Link link, @Nullable Route fallback) implements Resolution {}

    /**
     * The link is live, though a notice or a password may stand before it.
     *
     * @param app takes the place of the route for a person, where the link has an app for their system
     * @param until when an expiry or a rule's time window may next change this
     */
    record Found(
            Link link,
            Route route,
            @Nullable AppRoute app,
            @Nullable Hold suspicion,
            @Nullable Instant until) implements Resolution {}

    static Resolution of(LinkContext context, @Nullable String sender, Viewer viewer, Instant now) {
        if (!context.acceptsSender(sender)) {
            return new Unknown();
        }
        Link link = context.link();
        EffectiveRouting routing = context.routing();
        Hold suspicion = context.suspicion().orElse(null);
        return switch (context.state(now)) {
            case DELETED, DEACTIVATED -> new Deactivated();
            case BLOCKED -> new Blocked(context.block().orElseThrow());
            // A fallback shows no notice, so a suspicious link could use it to get round one.
            case EXPIRED -> new Expired(link, suspicion != null ? null : routing.routeToFallback());
            case SUSPICIOUS, ACTIVE -> {
                Route route = routing.route(viewer, now);
                yield new Found(
                        link,
                        route,
                        routing.routeToApp(viewer.os(), route),
                        suspicion,
                        routing.nextChange(now, context.expiresAt().orElse(null)));
            }
        };
    }
}
