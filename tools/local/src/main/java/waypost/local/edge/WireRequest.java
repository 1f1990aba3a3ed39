package waypost.local.edge;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request as it was sent.
 *
 * @param path still percent-encoded
 * @param query without the {@code ?}, and null if there was none
 * @param headers by lower-case name, with repeats joined by commas
 * @param address who sent it
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared, and bodies are too large to copy.
public record WireRequest(
        String method, String path, @Nullable String query, Map<String, String> headers, byte[] body, String address) {
    private static final byte[] NO_BODY = new byte[0];

    /** A request with no body. The target is a path with or without a query. */
    public static WireRequest of(String method, String target, Map<String, String> headers, String address) {
        int queryAt = target.indexOf('?');
        return queryAt < 0
                ? new WireRequest(method, target, null, headers, NO_BODY, address)
                : new WireRequest(
                        method, target.substring(0, queryAt), target.substring(queryAt + 1), headers, NO_BODY, address);
    }

    public WireRequest withBody(byte[] newBody) {
        return new WireRequest(method, path, query, headers, newBody, address);
    }

    public String target() {
        return query == null ? path : path + "?" + query;
    }

    /** The request line and the headers, as AWS counts them against its limits. */
    public int headBytes() {
        int bytes =
                method.length() + path.length() + (query == null ? 0 : query.length() + 1) + "  HTTP/1.1\r\n".length();
        for (Map.Entry<String, String> header : headers.entrySet()) {
            bytes += header.getKey().length() + header.getValue().length() + ": \r\n".length();
        }
        return bytes;
    }

    public boolean isRead() {
        return method.equals("GET") || method.equals("HEAD");
    }
}
