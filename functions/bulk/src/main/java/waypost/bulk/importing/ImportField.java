package waypost.bulk.importing;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import waypost.bulk.sheet.Columns;

/** What an export can say of a link, under the names that Bitly, Dub, Shlink, YOURLS and Waypost give it. */
public enum ImportField {
    DESTINATION("destination", "destination_url", "long_url", "original_url", "target", "url"),
    CODE("code", "short_code", "keyword", "alias", "key"),
    SHORT_LINK("short_url", "short_link", "link", "bitlink", "source"),
    CUSTOM_LINKS("custom_link", "custom_links", "custom_bitlinks"),
    DOMAIN("domain"),
    TITLE("title"),
    TAGS("tags"),
    CREATED_AT("created_at", "date_created", "timestamp", "created"),
    CLICKS("earlier_clicks", "clicks", "visits", "hits", "engagements"),
    STATE("state", "status"),
    EXPIRES_AT("expires_at"),
    SENDER("sender"),
    MAX_CLICKS("max_clicks"),
    HAS_PASSWORD("has_password"),
    ROUTING("routing"),
    /** Marks a file as Waypost's own. */
    FORMAT_VERSION("waypost_format");

    @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to it.
    private final String[] names;

    ImportField(String... names) {
        this.names = names;
    }

    public static boolean isHeader(List<String> cells) {
        Columns columns = new Columns(cells);
        return DESTINATION.isIn(columns) && (CODE.isIn(columns) || SHORT_LINK.isIn(columns));
    }

    static Map<ImportField, Integer> locate(List<String> header) {
        Columns columns = new Columns(header);
        if (!isHeader(header)) {
            throw columns.lacking(DESTINATION.isIn(columns) ? "the code or short link" : "the destination");
        }
        Map<ImportField, Integer> found = new EnumMap<>(ImportField.class);
        for (ImportField field : values()) {
            columns.find(field.names).ifPresent(column -> found.put(field, column));
        }
        return found;
    }

    private boolean isIn(Columns columns) {
        return Arrays.stream(names).anyMatch(columns::has);
    }
}
