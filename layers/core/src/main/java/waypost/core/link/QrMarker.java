package waypost.core.link;

import waypost.core.http.Percent;

/** The query parameter by which a scan of a QR code is told from a tap on a link. The edge never forwards it. */
public final class QrMarker {
    private static final String NAME = "_qr";

    private QrMarker() {}

    public static String addTo(String shortUrl) {
        return shortUrl + "?" + NAME;
    }

    /** Whether one of a query's pairs is the marker, however it is escaped and whatever its value. */
    public static boolean is(String pair) {
        return Percent.decode(pair.split("=", 2)[0]).equals(NAME);
    }
}
