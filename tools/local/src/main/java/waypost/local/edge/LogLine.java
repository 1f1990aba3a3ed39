package waypost.local.edge;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One line of the real-time log, with the fields of {@link EdgePolicy#REAL_TIME_FIELDS}. */
record LogLine(
        long epochMillis,
        WireRequest request,
        int status,
        String requestId,
        String resultType,
        @Nullable String requestData,
        @Nullable String responseData) {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final boolean[] ESCAPED = escapedBytes();

    String text() {
        StringBuilder line = new StringBuilder(400).append(epochMillis);
        line.insert(line.length() - 3, '.');
        add(line, request.address());
        add(line, Integer.toString(status));
        add(line, request.method());
        // Always https: the rollup takes an http line for CloudFront's redirect to HTTPS, and does not count it.
        add(line, "https");
        add(line, request.headers().get("host"));
        add(line, request.target());
        add(line, requestId);
        add(line, request.headers().get("user-agent"));
        add(line, request.headers().get("referer"));
        add(line, resultType);
        add(line, request.headers().get(Places.COUNTRY));
        add(line, request.headers().get(Places.NETWORK));
        add(line, requestData);
        add(line, responseData);
        return line.append('\n').toString();
    }

    /** Each character of a request's head stands for one byte that was sent. */
    private static void add(StringBuilder line, @Nullable String value) {
        line.append('\t');
        if (value == null || value.isEmpty()) {
            line.append('-');
            return;
        }
        int copied = 0;
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c >= ESCAPED.length || ESCAPED[c]) {
                HEX.toHexDigits(line.append(value, copied, i).append('%'), (byte) c);
                copied = i + 1;
            }
        }
        line.append(value, copied, value.length());
    }

    private static boolean[] escapedBytes() {
        boolean[] escaped = new boolean[127];
        Arrays.fill(escaped, 0, ' ' + 1, true);
        "<>\"#%{}|\\^~[]`'".chars().forEach(c -> escaped[c] = true);
        return escaped;
    }
}
