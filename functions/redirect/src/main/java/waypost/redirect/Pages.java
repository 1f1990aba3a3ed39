package waypost.redirect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Html;
import waypost.core.http.Reply;
import waypost.core.link.AppRoute;
import waypost.core.link.PasswordHash;
import waypost.core.link.Resolution;
import waypost.core.link.Route;
import waypost.core.routing.Variant;
import waypost.core.stop.Hold;

/** The pages that say why a viewer is not being redirected, and what to do. Their words are in {@code pages_*.properties}. */
final class Pages {
    private static final Pages ENGLISH = new Pages("en");
    private static final Pages HINDI = new Pages("hi");
    private static final Duration LIMITED_RETRY = Duration.ofMinutes(2);

    private final String language;
    private final ResourceBundle words;

    private Pages(String language) {
        this.language = language;
        try (InputStream file = requireNonNull(Pages.class.getResourceAsStream("pages_" + language + ".properties"))) {
            words = new PropertyResourceBundle(new InputStreamReader(file, UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Pages in(@Nullable String language) {
        return "hi".equals(language) ? HINDI : ENGLISH;
    }

    String language() {
        return language;
    }

    String word(String name) {
        return words.getString(name);
    }

    Reply of(Resolution resolution, Optional<String> reportForm) {
        String report = linkTo(reportForm);
        return switch (resolution) {
            case Resolution.Unknown _ -> page(404, "unknown", "");
            case Resolution.Deactivated _ -> page(410, "deactivated", report);
            case Resolution.Expired _ -> page(410, "expired", report);
            case Resolution.Blocked(Hold hold) -> page(403, "blocked", quote("reason", hold.reason()) + report);
            case Resolution.Found found -> form(200, found, "", report);
        };
    }

    Reply wrongPassword(Resolution.Found found, Optional<String> reportForm) {
        return form(401, found, "<p role=\"alert\">" + words.getString("wrongPassword") + "</p>", linkTo(reportForm));
    }

    Reply limited() {
        return page(429, "limited", "").withHeader("retry-after", Long.toString(LIMITED_RETRY.toSeconds()));
    }

    Reply unavailable() {
        return Caching.never(page(503, "unavailable", "").withHeader("retry-after", "1"));
    }

    /** The form has no action, so it posts to the address as tapped, query and all. */
    private Reply form(int status, Resolution.Found found, String alert, String report) {
        boolean locked = found.link().settings().password() != null;
        String field =
                "<label for=\"p\">%s</label><input id=\"p\" name=\"password\" type=\"password\" maxlength=\"%d\" autocomplete=\"off\" required>"
                        .formatted(words.getString("passwordLabel"), PasswordHash.MAX_PASSWORD_LENGTH);
        Hold suspicion = found.suspicion();
        String state = suspicion == null ? "password" : "suspicious";
        String notice = suspicion == null
                ? ""
                : quote("reason", suspicion.reason()) + quote("destination", shown(found, locked));
        return page(
                status,
                state,
                notice + alert + "<form method=\"post\">" + (locked ? field : "") + "<button>"
                        + words.getString(state + ".button") + "</button></form>" + report);
    }

    /** A password keeps its destination secret, so that is shown only by its host. */
    private static String shown(Resolution.Found found, boolean locked) {
        AppRoute app = found.app();
        Route route = app == null ? found.route() : app.web();
        return Stream.concat(
                        app == null
                                ? Stream.of(route.destination())
                                : Stream.of(app.app(), app.wayOut(), route.destination()),
                        route.split().stream().map(Variant::destination))
                .map(destination -> locked ? destination.host().orElse(destination.scheme() + ":") : destination.url())
                .distinct()
                .collect(Collectors.joining(" "));
    }

    private String linkTo(Optional<String> reportForm) {
        return reportForm
                .map(url -> "<p><a href=\"" + Html.escape(url + "&lang=" + language) + "\" rel=\"noreferrer\">"
                        + words.getString("report") + "</a></p>")
                .orElse("");
    }

    private String quote(String label, String text) {
        return "<p>" + words.getString(label) + "</p><blockquote>" + Html.escape(text) + "</blockquote>";
    }

    private Reply page(int status, String state, String more) {
        return Html.page(
                        status,
                        language,
                        words.getString(state + ".title"),
                        "<p>" + words.getString(state + ".text") + "</p>" + more)
                .withHeader("waypost-state", state)
                .withHeader("content-language", language);
    }
}
