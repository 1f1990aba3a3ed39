package waypost.manage.link;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import waypost.core.http.Destination;
import waypost.core.link.LinkContext;
import waypost.core.link.Resolution;
import waypost.core.link.Route;
import waypost.core.link.Variant;
import waypost.core.stop.Hold;
import waypost.core.stop.Restrictions;
import waypost.manage.link.Explanation.Outcome;
import waypost.management.link.LinkView;
import waypost.management.url.ShortUrls;

/** Puts one tap's resolution into words, collecting the reasons as it goes. */
final class ExplanationWriter {
    private final List<String> reasons = new ArrayList<>();

    private final ShortUrls.Pasted pasted;

    ExplanationWriter(ShortUrls.Pasted pasted) {
        this.pasted = pasted;
    }

    Explanation ofLink(LinkContext context, LinkView view, Resolution resolution) {
        if (!pasted.rawPath().endsWith(requireNonNull(pasted.path()).code().text())) {
            reasons.add("The punctuation after the code is ignored.");
        }
        return switch (resolution) {
            case Resolution.Unknown _ ->
                stopped(
                        Outcome.UNKNOWN,
                        404,
                        view,
                        "The sender header before the code is wrong or missing. The link is " + view.shortUrl() + ".");
            case Resolution.Blocked(Hold hold) ->
                stopped(Outcome.BLOCKED, 403, view, "The link is blocked: " + hold.reason());
            case Resolution.Deactivated _ -> stopped(Outcome.DEACTIVATED, 410, view, whyDeactivated(context));
            case Resolution.Expired expired -> expired(expired, view);
            case Resolution.Found found -> found(found, view);
        };
    }

    /** {@code elsewhere} is where the domain sends an unknown code. */
    Explanation ofNoLink(String host, Optional<String> elsewhere) {
        reasons.add(
                pasted.path() == null
                        ? "What follows the host is not a code. The link may have been cut short, or joined to the next word."
                        : "No link that you can see has the code "
                                + pasted.path().code() + " on "
                                + host
                                + ". A code of under 8 characters must match in letter case; look also for 0 and O, or l and I.");

        elsewhere.ifPresent(
                _ -> reasons.add("The domain's own redirect takes the viewer elsewhere, which is no click."));
        return new Explanation(
                Outcome.UNKNOWN,
                elsewhere.isPresent() ? 303 : 404,
                elsewhere.orElse(null),
                null,
                List.of(),
                reasons,
                null);
    }

    private Explanation stopped(Outcome outcome, int status, LinkView view, String reason) {
        reasons.add(reason);
        return new Explanation(outcome, status, null, null, List.of(), reasons, view);
    }

    private static String whyDeactivated(LinkContext context) {
        Restrictions restrictions = context.link().restrictions();
        if (restrictions.deleted() || restrictions.deactivated()) {
            return restrictions.deleted() ? "The link has been deleted." : "The link has been deactivated.";
        }
        return context.retired()
                ? "The link's domain no longer belongs to its brand."
                : "The link's campaign has been deactivated.";
    }

    private Explanation expired(Resolution.Expired expired, LinkView view) {
        String why = expired.link().isOverCap()
                ? "The link has reached its cap of " + view.maxClicks() + " clicks."
                : "The link expired at " + view.expiresAt() + ".";
        if (expired.fallback() == null) {
            return stopped(Outcome.EXPIRED, 410, view, why);
        }
        reasons.addAll(List.of(why, "The viewer is sent to its fallback, which is no click."));
        return new Explanation(
                Outcome.EXPIRED, 303, arrival(expired.fallback(), view).url(), null, List.of(), reasons, view);
    }

    private Explanation found(Resolution.Found found, LinkView view) {
        Route route = found.route();
        if (found.suspicion() != null) {
            reasons.add("The viewer first sees a notice, because the link is under suspicion: "
                    + found.suspicion().reason());
        }
        if (view.hasPassword()) {
            reasons.add("The viewer must first give the link's password.");
        }
        if (route.rule() != null) {
            reasons.add("Rule " + (route.rule() + 1) + " of " + view.rules().size()
                    + " is the first to match this viewer.");
        } else {
            if (!view.rules().isEmpty()) {
                reasons.add("No rule matches this viewer.");
            }
            reasons.add(
                    route.split().isEmpty()
                            ? "The link leads to "
                                    + (view.personal()
                                            ? "its campaign's template, filled with its own values."
                                            : "its destination.")
                            : "The split picks a variant by weight, and the same one each time for one device.");
        }
        if (!pasted.query().isEmpty()) {
            reasons.add(
                    view.forwardQuery()
                            ? "The link's query is passed on, but for names that the destination already has."
                            : "The link's query is dropped.");
        }
        Outcome outcome = found.suspicion() != null
                ? Outcome.SUSPICIOUS
                : view.hasPassword() ? Outcome.PASSWORD : Outcome.REDIRECT;
        return new Explanation(
                outcome,
                outcome == Outcome.REDIRECT ? view.redirectStatus() : 200,
                route.split().isEmpty() ? arrival(route.destination(), view).url() : null,
                route.rule(),
                route.split().stream()
                        .map(variant ->
                                new Variant(variant.name(), variant.weight(), arrival(variant.destination(), view)))
                        .toList(),
                reasons,
                view);
    }

    /** What the viewer-response function makes of a destination. */
    private Destination arrival(Destination destination, LinkView view) {
        return view.forwardQuery()
                ? destination.withParameters(List.of(pasted.query().split("&")))
                : destination;
    }
}
