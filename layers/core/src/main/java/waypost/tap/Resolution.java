package waypost.tap;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import waypost.link.Destination;
import waypost.link.Hold;
import waypost.link.Link;
import waypost.link.Routing;
import waypost.link.Rule;
import waypost.link.Viewer;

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

    static Resolution of(Situation situation, @Nullable String sender, Viewer viewer, Instant now) {
        if (!situation.acceptsSender(sender)) {
            return new Unknown();
        }
        Link link = situation.link();
        Routing routing = link.terms().effectiveRouting();
        Hold suspicion = situation.suspicion().orElse(null);
        return switch (situation.state(now)) {
            case DELETED, DEACTIVATED -> new Deactivated();
            case BLOCKED -> new Blocked(situation.block().orElseThrow());
            // A fallback shows no notice, so a suspicious link could use it to get round one.
            case EXPIRED ->
                new Expired(
                        link,
                        routing.fallback() == null || suspicion != null ? null : routing.withUtm(routing.fallback()));
            case SUSPICIOUS, ACTIVE ->
                new Found(link, Route.of(situation, viewer, now), suspicion, nextChange(situation, now));
        };
    }

    private static @Nullable Instant nextChange(Situation situation, Instant now) {
        Instant next = situation.expiresAt().orElse(null);
        for (Rule rule : situation.link().terms().effectiveRouting().rules()) {
            Instant edge = rule.from() != null && rule.from().isAfter(now) ? rule.from() : rule.until();
            if (edge != null && edge.isAfter(now) && (next == null || edge.isBefore(next))) {
                next = edge;
            }
        }
        return next;
    }
}
