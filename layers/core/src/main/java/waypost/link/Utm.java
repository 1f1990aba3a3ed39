package waypost.link;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import waypost.http.Percent;

/** Campaign parameters that are added to each of a link's destinations. */
public record Utm(
        @Nullable String source,
        @Nullable String medium,
        @Nullable String campaign,
        @Nullable String term,
        @Nullable String content) {

    /** Adds the fields before any fragment. A parameter that the owner wrote into the destination stays as written. */
    public Destination addTo(Destination destination) {
        String url = destination.url();
        int fragment = url.indexOf('#') < 0 ? url.length() : url.indexOf('#');
        StringBuilder head = new StringBuilder(url.substring(0, fragment));
        add(head, "utm_source", source);
        add(head, "utm_medium", medium);
        add(head, "utm_campaign", campaign);
        add(head, "utm_term", term);
        add(head, "utm_content", content);
        return new Destination(head + url.substring(fragment));
    }

    private static void add(StringBuilder head, String name, @Nullable String value) {
        int mark = head.indexOf("?");
        String query = mark < 0 ? "" : head.substring(mark + 1);
        if (value == null || Arrays.stream(query.split("&")).anyMatch(pair -> pair.split("=", 2)[0].equals(name))) {
            return;
        }
        if (mark < 0) {
            head.append('?');
        } else if (!query.isEmpty() && !query.endsWith("&")) {
            head.append('&');
        }
        head.append(name).append('=').append(Percent.encodeComponent(value));
    }
}
