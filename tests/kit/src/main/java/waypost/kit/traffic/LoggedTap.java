package waypost.kit.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import waypost.core.http.Percent;
import waypost.core.json.Json;
import waypost.core.routing.Utm;
import waypost.core.storage.Tokens;

/** One request, which can be spelled as either of CloudFront's logs would spell it. An empty text is an absent field. */
public record LoggedTap(
        Instant at,
        String requestId,
        String method,
        String host,
        String path,
        int status,
        String result,
        Client client,
        String variant,
        Facts facts) {
    /**
     * What the edge functions note besides the city and the variant.
     *
     * @param rule the rule that matched, counted from 1, or 0
     * @param utm the values at which the viewer arrived. They are logged whole, so keep them short
     */
    public record Facts(boolean scanned, boolean prefetched, int rule, Utm utm) {
        public static final Facts NONE = new Facts(false, false, 0, new Utm(null, null, null, null, null));
    }

    private static final AtomicLong SERIAL = new AtomicLong();

    /** The bytes that CloudFront does not escape. */
    private static final BitSet KEPT = IntStream.range('!', 127)
            .filter(c -> "<>\"#%{}|\\^~[]`'".indexOf(c) < 0)
            .collect(BitSet::new, BitSet::set, BitSet::or);

    /** A GET on the shared host of {@code MemoryBackend}, answered with 302. */
    public static LoggedTap of(Instant at, String path, Client client) {
        // As long as a real id, and as hard to compress.
        String id = Base64.getUrlEncoder()
                        .encodeToString(HexFormat.of().parseHex(Tokens.digest("request " + SERIAL.incrementAndGet())))
                + "0123456789==";
        return new LoggedTap(
                at.truncatedTo(ChronoUnit.MILLIS), id, "GET", "wp.example", path, 302, "Hit", client, "", Facts.NONE);
    }

    public LoggedTap answered(String newMethod, int newStatus) {
        return new LoggedTap(at, requestId, newMethod, host, path, newStatus, result, client, variant, facts);
    }

    public LoggedTap asHopToHttps() {
        return new LoggedTap(at, requestId, method, host, path, 301, "Redirect", client, variant, facts);
    }

    public LoggedTap onHost(String newHost) {
        return new LoggedTap(at, requestId, method, newHost, path, status, result, client, variant, facts);
    }

    public LoggedTap inVariant(String name) {
        return new LoggedTap(at, requestId, method, host, path, status, result, client, name, facts);
    }

    public LoggedTap with(Facts newFacts) {
        return new LoggedTap(at, requestId, method, host, path, status, result, client, variant, newFacts);
    }

    public String realTimeLine() {
        String millis = Long.toString(at.toEpochMilli());
        String seconds = millis.substring(0, millis.length() - 3) + "." + millis.substring(millis.length() - 3);
        return String.join(
                        "\t",
                        seconds,
                        logged(client.address()),
                        Integer.toString(status),
                        method,
                        "https",
                        logged(host),
                        logged(path),
                        requestId,
                        logged(client.agent()),
                        logged(client.referrer()),
                        result,
                        logged(client.country()),
                        Long.toString(client.asn()),
                        logged(requestData()),
                        logged(responseData()))
                + "\n";
    }

    /** Standard logging v2, as JSON. */
    public String standardLine() {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("timestamp(ms)", Long.toString(at.toEpochMilli()));
        fields.put("c-ip", client.address());
        fields.put("sc-status", Integer.toString(status));
        fields.put("cs-method", method);
        fields.put("cs-protocol", "https");
        fields.put("x-host-header", host);
        fields.put("cs-uri-stem", path.split("\\?", 2)[0]);
        fields.put("x-edge-request-id", requestId);
        fields.put("cs(User-Agent)", client.agent());
        fields.put("cs(Referer)", client.referrer());
        fields.put("x-edge-result-type", result);
        fields.put("c-country", client.country());
        fields.put("asn", Long.toString(client.asn()));
        fields.put("viewer-request-log-data", requestData());
        fields.put("viewer-response-log-data", responseData());
        fields.replaceAll((_, value) -> logged(value));
        return Json.write(fields) + "\n";
    }

    private String requestData() {
        String city = HexFormat.of().formatHex(client.city().getBytes(UTF_8));
        String flags = (facts.scanned() ? "q" : "") + (facts.prefetched() ? "p" : "");
        if (!flags.isEmpty()) {
            return "c2." + flags + "." + city;
        }
        return city.isEmpty() ? "" : "c1." + city;
    }

    private String responseData() {
        Utm utm = facts.utm();
        if (facts.rule() == 0 && utm.values().findAny().isEmpty()) {
            return variant.isEmpty() ? "" : "v1." + variant;
        }
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        return "v2." + variant + "." + (facts.rule() == 0 ? "" : facts.rule()) + "."
                + Stream.of(utm.source(), utm.medium(), utm.campaign(), utm.term(), utm.content())
                        .map(value -> value == null ? "" : base64.encodeToString(value.getBytes(UTF_8)))
                        .collect(Collectors.joining("."));
    }

    private static String logged(String value) {
        return value.isEmpty() ? "-" : Percent.encode(value, KEPT::get);
    }
}
