package waypost.redirect;

import waypost.core.http.Reply;
import waypost.core.link.Link;
import waypost.core.link.Route;
import waypost.core.routing.Variant;

/**
 * Words a redirect. Its {@code Location} is a valid answer by itself. What differs for each viewer is left to the
 * viewer-response function, in a header that reads {@code FORWARD [SALT NAME WEIGHT URL NAME WEIGHT URL ...]}.
 */
final class Redirects {
    private Redirects() {}

    static Reply to(Link link, Route route, int status) {
        Reply reply =
                Reply.empty(status).withHeader("location", route.destination().url());
        boolean forward = link.settings().effectiveRouting().forwardQuery();
        if (route.split().isEmpty()) {
            return forward ? reply.withHeader("x-waypost-plan", "1") : reply;
        }
        // Salted by link, so that a viewer is not in the first variant of every test.
        StringBuilder plan = new StringBuilder(forward ? "1 " : "0 ")
                .append(link.key().code().folded());
        for (Variant variant : route.split()) {
            plan.append(' ')
                    .append(variant.name())
                    .append(' ')
                    .append(variant.weight())
                    .append(' ')
                    .append(variant.destination().url());
        }
        return reply.withHeader("x-waypost-plan", plan.toString());
    }
}
