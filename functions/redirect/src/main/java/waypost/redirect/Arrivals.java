package waypost.redirect;

import waypost.core.http.Destination;
import waypost.core.http.Reply;
import waypost.core.link.AppRoute;
import waypost.core.link.Link;
import waypost.core.link.LinkPreview;
import waypost.core.link.Resolution;
import waypost.core.link.Route;

/** Answers a tap that has passed any notice and password: with a redirect, a preview, or a way into an app. */
final class Arrivals {
    private final PreviewPage previews;

    Arrivals(PreviewPage previews) {
        this.previews = previews;
    }

    Reply of(TapRequest tap, Resolution.Found found, int status) {
        Link link = found.link();
        Route route = found.route();
        if (tap.client() == TapRequest.Client.ROBOT) {
            LinkPreview preview = link.settings().preview();
            return preview == null || tap.isPost()
                    ? Redirects.to(link, route, status)
                    : Redirects.byPage("p", link, route, previews.of(preview, route.destination(), tap));
        }
        AppRoute app = found.app();
        return app == null ? Redirects.to(link, route, status) : toApp(tap, link, app, status);
    }

    private static Reply toApp(TapRequest tap, Link link, AppRoute app, int status) {
        if (tap.client() == TapRequest.Client.APP) {
            return Redirects.to(link, app.web().leadingTo(app.app()), status);
        }
        Destination redirect = app.redirect();
        return redirect == null || (app.androidPackage() != null && !takesIntent(tap, redirect))
                ? Redirects.byPage("a", link, app.web(), AppPage.of(app, tap.pages()))
                : Redirects.to(link, app.web().leadingTo(redirect), status);
    }

    private static boolean takesIntent(TapRequest tap, Destination intent) {
        return tap.client() != TapRequest.Client.WEB_VIEW && intent.url().length() <= Destination.MAX_BYTES;
    }
}
