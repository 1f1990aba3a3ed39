package waypost.core.link;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.routing.Routing;
import waypost.core.routing.Rule;
import waypost.core.routing.Viewer;
import waypost.core.stop.Hold;

/** What a tap comes to. */
public sealed interface Resolution {
    /** No link has this code and sender header. */
    record Unknown() implements Resolution {}

    record Deactivated() implements Resolution {}

    record Blocked(Hold hold) implements Resolution {}

    record Expired(Link link, @Nullable Destination fallback) implements Resolution {}

    /**
     * The link is live, though a notice or a password may stand before it.
     *
     * @param until when an expiry or a rule's time window may next change this
     */
    record Found(
            Link link,
            Route route,
            @Nullable Hold suspicion,
            @Nullable Instant until) implements Resolution {}

    static Resolution of(LinkContext context, @Nullable String sender, Viewer viewer, Instant now) {
        if (!context.acceptsSender(sender)) {
            return new Unknown();
        }
        Link link = context.link();
        Routing routing = link.settings().effectiveRouting();
        Hold suspicion = context.suspicion().orElse(null);
        return switch (context.state(now)) {
            case DELETED, DEACTIVATED -> new Deactivated();
            case BLOCKED -> new Blocked(context.block().orElseThrow());
            // A fallback shows no notice, so a suspicious link could use it to get round one.
            case EXPIRED ->
                new Expired(
                        link,
                        routing.fallback() == null || suspicion != null ? null : routing.withUtm(routing.fallback()));
            case SUSPICIOUS, ACTIVE ->
                new Found(link, Route.of(context, viewer, now), suspicion, nextChange(context, now));
        };
    }

    private static @Nullable Instant nextChange(LinkContext context, Instant now) {
        Instant next = context.expiresAt().orElse(null);
        for (Rule rule : context.link().settings().effectiveRouting().rules()) {
            Instant edge = rule.from() != null && rule.from().isAfter(now) ? rule.from() : rule.until();
            if (edge != null && edge.isAfter(now) && (next == null || edge.isBefore(next))) {
                next = edge;
            }
        }
        return next;
    }
}
