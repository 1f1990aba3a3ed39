package waypost.manage.link;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.link.AppRoute;
import waypost.core.link.LinkContext;
import waypost.core.link.QrMarker;
import waypost.core.link.Resolution;
import waypost.core.link.Route;
import waypost.core.link.TapPath;
import waypost.core.routing.RoutingPart;
import waypost.core.stop.Hold;
import waypost.manage.link.Explanation.Outcome;
import waypost.management.link.LinkView;
import waypost.management.url.ShortUrls;

/** Puts one tap's resolution into words, collecting the reasons as it goes. */
final class ExplanationWriter {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("d MMM uuuu 'at' HH:mm '('VV')'", Locale.ENGLISH);
    /** An expiry that is further off stands for never, so it is only a note. */
    private static final Duration COMING = Duration.ofDays(3650);

    private final List<String> reasons = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final ShortUrls.Pasted pasted;
    private final boolean bare;
    private final LinkContext context;
    private final LinkView view;
    private final ZoneId zone;
    private final Instant now;

    ExplanationWriter(LinkFinder.Match match, LinkContext context, LinkView view, ZoneId zone, Instant now) {
        this.pasted = match.pasted();
        this.bare = match.bare();
        this.context = context;
        this.view = view;
        this.zone = zone;
        this.now = now;
    }

    /** {@code elsewhere} is where the domain sends an unknown code. */
    static Explanation ofNoLink(LinkFinder.Match match, String host, Optional<String> elsewhere) {
        List<String> reasons = new ArrayList<>(List.of(whyNoLink(match, host)));
        elsewhere.ifPresent(
                _ -> reasons.add("The domain's own redirect takes the viewer elsewhere, which is no click."));
        return new Explanation(
                Outcome.UNKNOWN,
                elsewhere.isPresent() ? 303 : 404,
                elsewhere.orElse(null),
                null,
                List.of(),
                reasons,
                List.of(),
                null);
    }

    Explanation of(Resolution resolution, @Nullable String sender) {
        if (bare) {
            reasons.add("No host was given, so this is about " + view.shortUrl() + ".");
        }
        String path =
                Normalizer.normalize(pasted.rawPath(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        if (!path.endsWith(requireNonNull(pasted.path()).code().text().toLowerCase(Locale.ROOT))) {
            reasons.add("The punctuation after the code is ignored.");
        }
        if (context.acceptsSender(sender)
                && !context.sender().orElse("").equalsIgnoreCase(requireNonNullElse(sender, ""))) {
            reasons.add("This is an earlier address of " + view.shortUrl() + ". It works and counts like that one.");
        }
        return switch (resolution) {
            case Resolution.Unknown _ ->
                stopped(
                        Outcome.UNKNOWN,
                        404,
                        "The sender header before the code is wrong or missing. The link is " + view.shortUrl() + ".");
            case Resolution.Blocked(Hold hold) ->
                stopped(Outcome.BLOCKED, 403, "The link is blocked: " + hold.reason());
            case Resolution.Deactivated _ -> stopped(Outcome.DEACTIVATED, 410, whyDeactivated());
            case Resolution.Expired expired -> expired(expired);
            case Resolution.Found found -> found(found);
        };
    }

    private static String whyNoLink(LinkFinder.Match match, String host) {
        TapPath path = match.pasted().path();
        if (path == null) {
            return match.pasted().hasLikelyHost()
                    ? "What follows the host is not a code. The link may have been cut short, or joined to the next word."
                    : "This text holds no short link.";
        }
        return "No link that you can see has the code " + path.code() + (match.bare() ? "" : " on " + host)
                + ". A code of under 8 characters must match in letter case; look also for 0 and O, or l and I.";
    }

    private Explanation stopped(Outcome outcome, int status, String reason) {
        reasons.add(reason);
        return new Explanation(outcome, status, null, null, List.of(), reasons, notes, view);
    }

    private String whyDeactivated() {
        return context.link().restrictions().deleted()
                ? "The link has been deleted."
                : context.stoppedBy().stream()
                        .map(cause -> switch (cause) {
                            case LINK -> "The link has been deactivated.";
                            case CAMPAIGN -> "The link's campaign has been deactivated.";
                            case DOMAIN -> "The link's domain no longer belongs to its brand.";
                        })
                        .collect(Collectors.joining(" "));
    }

    private Explanation expired(Resolution.Expired expired) {
        String why = expired.link().isOverCap()
                ? "The link has reached its cap of " + view.maxClicks() + " clicks."
                : "The link expired on " + expiry() + ".";
        if (expired.fallback() == null) {
            return stopped(Outcome.EXPIRED, 410, why);
        }
        reasons.addAll(List.of(why, "The viewer is sent to its fallback, which is no click."));
        return new Explanation(
                Outcome.EXPIRED,
                303,
                arrival(expired.fallback().destination()).url(),
                null,
                List.of(),
                reasons,
                notes,
                view);
    }

    private void addLimits() {
        String then = view.fallback() == null ? "." : ", and then leads to its fallback.";
        context.expiresAt()
                .ifPresent(at -> (at.isBefore(now.plus(COMING)) ? reasons : notes)
                        .add("The link expires on " + expiry() + then));
        if (view.maxClicks() != null) {
            notes.add(String.format(
                    Locale.ROOT, "The link expires once its clicks reach the cap of %,d%s", view.maxClicks(), then));
        }
    }

    private String expiry() {
        return TIME.format(context.expiresAt().orElseThrow().atZone(zone))
                + (context.link().settings().expiresAt() == null ? ", with its campaign" : "");
    }

    private Explanation found(Resolution.Found found) {
        AppRoute app = found.app();
        Route route = app == null ? found.route() : app.web();
        boolean keepsVariant = keepsVariant(route);
        if (found.suspicion() != null) {
            reasons.add("The viewer first sees a notice, because the link is under suspicion: "
                    + found.suspicion().reason());
        }
        if (view.hasPassword()) {
            reasons.add("The viewer must first give the link's password.");
        }
        if (app == null) {
            addRoute(route);
        } else {
            addApp(app);
        }
        if (view.preview() != null && !view.hasPassword() && found.suspicion() == null) {
            notes.add("Chat apps and social sites are shown the link's preview instead.");
        }
        if (pairs().anyMatch(QrMarker::is)) {
            reasons.add("The marker _qr makes this a scan of a QR code, and is not passed on.");
        }
        if (!pairsToForward().isEmpty()) {
            reasons.add(
                    view.forwardQuery() && route.destination().takesParameters()
                            ? "The link's query is passed on, but for names that the destination already has."
                            : "The link's query is dropped.");
        }
        addLimits();
        Outcome outcome = found.suspicion() != null
                ? Outcome.SUSPICIOUS
                : view.hasPassword() ? Outcome.PASSWORD : Outcome.REDIRECT;
        return new Explanation(
                outcome,
                outcome == Outcome.REDIRECT && (app == null || app.redirect() != null) ? view.redirectStatus() : 200,
                route.split().isEmpty() || keepsVariant
                        ? arrival(app == null ? route.destination() : app.wayOut())
                                .url()
                        : null,
                route.rule(),
                keepsVariant
                        ? List.of()
                        : route.split().stream()
                                .map(variant -> variant.leadingTo(arrival(variant.destination())))
                                .toList(),
                reasons,
                notes,
                view);
    }

    private void addApp(AppRoute app) {
        String opens = (app.redirect() == null ? "The viewer gets a page that opens the app at " : "The app opens at ")
                + arrival(app.app()) + " if it is installed.";
        if (app.wayOut().equals(app.web().destination())) {
            reasons.add(opens + " What follows is for a viewer without it.");
            addRoute(app.web());
        } else {
            reasons.add(opens + " A viewer without it goes to " + arrival(app.wayOut()) + ".");
        }
    }

    private void addRoute(Route route) {
        if (route.rule() != null) {
            reasons.add("Rule " + (route.rule() + 1) + " of " + view.rules().size()
                    + " is the first to match this viewer."
                    + (context.link().settings().follows(RoutingPart.RULES) ? " The rules are the campaign's." : ""));
        } else {
            if (!view.rules().isEmpty()) {
                reasons.add("No rule matches this viewer.");
            }
            reasons.add(
                    keepsVariant(route)
                            ? "The recipient has variant "
                                    + route.split().getFirst().name() + " of the campaign's split, on every device."
                            : route.split().isEmpty()
                                    ? "The link leads to "
                                            + (view.personal()
                                                    ? "its campaign's template, filled with its own values."
                                                    : "its destination.")
                                    : "The split picks a variant by weight, and the same one each time for one device.");
        }
    }

    private static boolean keepsVariant(Route route) {
        return route.split().size() == 1;
    }

    /** What the viewer-response function makes of a destination. */
    private Destination arrival(Destination destination) {
        return view.forwardQuery() ? destination.withParameters(pairsToForward()) : destination;
    }

    private List<String> pairsToForward() {
        return pairs().filter(pair -> !pair.isEmpty() && !QrMarker.is(pair)).toList();
    }

    private Stream<String> pairs() {
        return Stream.of(pasted.query().split("&"));
    }
}
