package waypost.redirect;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Destination;
import waypost.core.http.Html;
import waypost.core.http.Percent;
import waypost.core.http.Reply;
import waypost.core.link.LinkPreview;

/** The Open Graph tags that a link-preview robot reads. It does not refresh, since a robot would follow that. */
final class PreviewPage {
    private final String scheme;
    private final String port;

    /** @param shared the shared domain's URL, whose scheme and port all short links have; none for plain https */
    PreviewPage(@Nullable URI shared) {
        scheme = shared == null ? "https" : shared.getScheme();
        port = shared == null || shared.getPort() < 0 ? "" : ":" + shared.getPort();
    }

    /** The link to the destination is for a person whose app was taken for a robot. */
    Reply of(LinkPreview preview, Destination destination, TapRequest tap) {
        String title = requireNonNullElse(preview.title(), tap.host());
        String path = Percent.encode(tap.request().path(), c -> c > ' ' && c < 0x7f && "%?#".indexOf(c) < 0);
        String tags = tag("property", "og:type", "website")
                + tag("property", "og:url", scheme + "://" + tap.host() + port + path)
                + tag("property", "og:title", title)
                + tag("property", "og:description", preview.description())
                + tag("property", "og:image", preview.imageUrl())
                + tag("name", "description", preview.description())
                + tag("name", "twitter:card", preview.imageUrl() == null ? "summary" : "summary_large_image");
        Pages pages = tap.pages();
        String content = "<p>%s</p><p><a href=\"%s\">%s</a></p>"
                .formatted(
                        Html.escape(requireNonNullElse(preview.description(), "")),
                        Html.escape(destination.url()),
                        pages.word("password.button"));
        return Html.page(200, pages.language(), Html.escape(title), tags, content, "")
                .withHeader("waypost-state", "preview");
    }

    private static String tag(String attribute, String name, @Nullable String text) {
        return text == null ? "" : "\n<meta " + attribute + "=\"" + name + "\" content=\"" + Html.escape(text) + "\">";
    }
}
