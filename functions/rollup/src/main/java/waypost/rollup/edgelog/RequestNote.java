package waypost.rollup.edgelog;

import org.jspecify.annotations.Nullable;

/**
 * What the viewer-request function logged: {@code c1.CITY}, or {@code c2.FLAGS.CITY}.
 *
 * @param scanned whether the address had a QR code's marker
 * @param prefetched whether the browser said that nobody had tapped yet
 */
public record RequestNote(@Nullable String city, boolean scanned, boolean prefetched) {
    private static final RequestNote NONE = new RequestNote(null, false, false);

    static RequestNote read(@Nullable String logged) {
        if (logged == null) {
            return NONE;
        }
        if (logged.startsWith("c1.")) {
            return new RequestNote(ViewerText.city(logged.substring(3)), false, false);
        }
        String[] parts = logged.split("\\.", -1);
        return parts.length >= 3 && parts[0].equals("c2")
                ? new RequestNote(ViewerText.city(parts[2]), parts[1].contains("q"), parts[1].contains("p"))
                : NONE;
    }
}
