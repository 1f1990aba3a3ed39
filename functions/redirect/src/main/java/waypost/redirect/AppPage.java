package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import waypost.core.http.Destination;
import waypost.core.http.Html;
import waypost.core.http.Reply;
import waypost.core.link.AppRoute;

/** The page that opens an app where a redirect would strand whoever lacks it. Its links work without its script. */
final class AppPage {
    private static final String SCRIPT = script();

    private AppPage() {}

    /** On Android it waits for a tap, since a web view that knows no intents would replace it with an error. */
    static Reply of(AppRoute route, Pages pages) {
        boolean android = route.androidPackage() != null;
        boolean forward = route.web().forwardQuery();
        Destination app = android ? requireNonNull(route.redirect()) : route.app();
        String links = link("button", app, forward, pages.word("app.open"))
                + (route.store() == null ? "" : link("", route.store(), forward, pages.word("app.store")))
                + link("", route.web().destination(), forward, pages.word("app.web"));
        return Html.page(
                        200,
                        pages.language(),
                        pages.word("app.title"),
                        "",
                        "<div data-open=\"" + (android ? "on-tap" : "now") + "\">" + links + "</div>",
                        SCRIPT)
                .withHeader("waypost-state", "app")
                .withHeader("content-language", pages.language());
    }

    private static String link(String look, Destination to, boolean forward, String words) {
        return "<p><a class=\"%s\" href=\"%s\"%s>%s</a></p>"
                .formatted(look, Html.escape(to.url()), forward && to.takesParameters() ? " data-forward" : "", words);
    }

    private static String script() {
        try (InputStream file = requireNonNull(AppPage.class.getResourceAsStream("open-app.js"))) {
            // A browser hashes the script with its line ends made alike.
            return new String(file.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
