package waypost.management.link;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.LinkPreview;
import waypost.management.api.Checks;
import waypost.management.url.Urls;

/** Checks a link's preview. The image is not fetched, and is no destination, so it may be on any host. */
final class PreviewCheck {
    private static final int MAX_TITLE_LENGTH = 200;
    private static final int MAX_DESCRIPTION_LENGTH = 500;
    private static final int MAX_IMAGE_URL_BYTES = 2048;
    private static final Pattern WEB = Pattern.compile("(?is)https?:.*");

    private PreviewCheck() {}

    static @Nullable LinkPreview check(@Nullable LinkPreview given) {
        if (given == null) {
            return null;
        }
        String image = given.imageUrl();
        LinkPreview checked = new LinkPreview(
                Checks.optionalText("preview.title", given.title(), MAX_TITLE_LENGTH),
                Checks.optionalText("preview.description", given.description(), MAX_DESCRIPTION_LENGTH),
                image == null || image.isBlank() ? null : imageUrl(image.strip()));
        return checked.equals(new LinkPreview(null, null, null)) ? null : checked;
    }

    private static String imageUrl(String text) {
        String field = "preview.imageUrl";
        Checks.shape(field, text, WEB, "give the address of an image on the web, starting with https://");
        String url = text.length() > MAX_IMAGE_URL_BYTES
                ? text
                : Urls.parse(field, text, List.of()).url();
        if (url.length() > MAX_IMAGE_URL_BYTES) {
            throw Problem.invalid(field, "use at most 2,048 bytes, once spaces and non-ASCII text are encoded");
        }
        return url;
    }
}
