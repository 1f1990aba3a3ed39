package waypost.rollup.edgelog;

import java.util.List;

/** The fields that Waypost reads, with each name that a log gives them. An earlier name wins over a later one. */
enum Field {
    SECONDS("timestamp"),
    MILLISECONDS("timestamp(ms)"),
    DATE("date"),
    TIME("time"),
    ADDRESS("c-ip"),
    STATUS("sc-status"),
    METHOD("cs-method"),
    /** In a real-time log {@code x-host-header} is the distribution's name, and in a standard log the viewer's host. */
    HOST("cs-host", "x-host-header"),
    PATH("cs-uri-stem"),
    REQUEST_ID("x-edge-request-id"),
    AGENT("cs-user-agent", "cs(user-agent)"),
    REFERRER("cs-referer", "cs(referer)"),
    RESULT("x-edge-result-type"),
    COUNTRY("c-country"),
    ASN("asn"),
    REQUEST_DATA("viewer-request-log-data"),
    RESPONSE_DATA("viewer-response-log-data");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Field(String... names) {
        this.names = List.of(names);
    }

    String label() {
        return String.join(" or ", names);
    }

    /** Where this field stands among names in lower case, or -1. */
    int columnIn(List<String> columns) {
        return names.stream()
                .mapToInt(columns::indexOf)
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(-1);
    }
}
