package waypost.core.link;

import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.http.Percent;

/**
 * Where a link sends a phone for which it has an app, with UTM fields added.
 *
 * @param androidPackage none on iOS
 * @param web the way out for a viewer without the app, unless there is a store
 */
public record AppRoute(
        Destination app,
        @Nullable String androidPackage,
        @Nullable Destination store,
        Route web) {
    /** Where a viewer without the app ends up. */
    public Destination wayOut() {
        if (androidPackage == null && app.host().isPresent()) {
            return app;
        }
        return store == null ? web.destination() : store;
    }

    /** The redirect that opens the app and has its own way out. An iOS app's own scheme has none, and needs a page. */
    public @Nullable Destination redirect() {
        if (androidPackage == null) {
            return app.host().isPresent() ? app : null;
        }
        // Browsers take only a web page as the fallback. Without one they open the package in Google Play.
        String fallback = web.destination().host().isEmpty()
                ? ""
                : "S.browser_fallback_url="
                        + Percent.encodeComponent(web.destination().url()) + ";";
        return new Destination("intent" + app.url().substring(app.scheme().length()) + "#Intent;scheme=" + app.scheme()
                + ";package=" + androidPackage + ";" + fallback + "end");
    }
}
