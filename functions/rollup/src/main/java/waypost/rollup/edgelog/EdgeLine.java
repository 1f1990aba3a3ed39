package waypost.rollup.edgelog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One request as the edge logged it, decoded. It holds the visitor's address, so it is never stored or logged.
 *
 * @param path decoded as API Gateway decodes it, without the query
 * @param agent empty if none was sent
 * @param referrer the referring page's host
 * @param hopToHttps whether CloudFront answered by itself, to send the viewer to HTTPS
 */
public record EdgeLine(
        Instant at,
        String requestId,
        String address,
        String method,
        String host,
        String path,
        int status,
        boolean hopToHttps,
        String agent,
        @Nullable String referrer,
        @Nullable String country,
        @Nullable Long asn,
        RequestNote requestNote,
        ResponseNote responseNote) {
    /**
     * Whether a link sent the viewer to its destination, or answered with a page that stands in for that. Fallbacks are
     * GETs answered with 303.
     */
    public boolean reachedDestination() {
        return switch (status) {
            case 301, 302, 307, 308 -> !hopToHttps && (method.equals("GET") || method.equals("HEAD"));
            case 200 -> responseNote.page() != ResponseNote.Page.NONE;
            case 303 -> method.equals("POST");
            default -> false;
        };
    }

    @Override
    public String toString() {
        return "request " + requestId;
    }
}
