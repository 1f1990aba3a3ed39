package waypost.bulk.linkfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.link.LinkContext;
import waypost.management.api.ApiJson;
import waypost.management.link.LinkView;

/**
 * What a row's cells say of the fields that an edit can change. An export notes a checksum of each, by which an edited
 * cell is told from one that a spreadsheet only spelled anew, and from a link that has changed since.
 *
 * @param fields as in a link's request, and its state
 */
public record LinkValues(JsonNode fields) {
    public static final String STATE = "state";

    /** A field's place here is its letter among an export's checksums, so a new one goes last. */
    private static final List<Map.Entry<String, LinkColumn>> FIELDS = List.of(
            Map.entry("destination", LinkColumn.DESTINATION),
            Map.entry("title", LinkColumn.TITLE),
            Map.entry("tags", LinkColumn.TAGS),
            Map.entry(STATE, LinkColumn.STATE),
            Map.entry("expiresAt", LinkColumn.EXPIRES_AT),
            Map.entry("sender", LinkColumn.SENDER),
            Map.entry("maxClicks", LinkColumn.MAX_CLICKS),
            Map.entry("redirectStatus", LinkColumn.ROUTING),
            Map.entry("forwardQuery", LinkColumn.ROUTING),
            Map.entry("utm", LinkColumn.ROUTING),
            Map.entry("rules", LinkColumn.ROUTING),
            Map.entry("split", LinkColumn.ROUTING),
            Map.entry("fallback", LinkColumn.ROUTING),
            Map.entry("folder", LinkColumn.FOLDER),
            Map.entry("externalId", LinkColumn.EXTERNAL_ID),
            Map.entry("metadata", LinkColumn.METADATA),
            Map.entry("preview", LinkColumn.PREVIEW),
            Map.entry("app", LinkColumn.APP));

    private static final Set<LinkColumn> EDITABLE =
            FIELDS.stream().map(Map.Entry::getValue).collect(Collectors.toUnmodifiableSet());
    private static final Map<String, String> DEFAULTS =
            Map.of(STATE, "active", "redirectStatus", "302", "forwardQuery", "true");
    private static final Pattern CHECKSUMS = Pattern.compile("v1(-[a-z][0-9a-z]{1,7})*+");
    private static final ImportDates UTC = new ImportDates(ZoneOffset.UTC, null);

    public static boolean isEditable(LinkColumn column) {
        return EDITABLE.contains(column);
    }

    public static List<String> fieldsIn(Set<LinkColumn> columns) {
        return FIELDS.stream()
                .filter(field -> columns.contains(field.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** What the link's row would say in an export made now. */
    public static LinkValues of(LinkContext link, LinkView view) {
        return read(
                EDITABLE,
                column -> new ImportCell("", column.exported(link, view).strip(), UTC));
    }

    /** None if the link's own cells would not be read back, which must not fail its export. */
    static @Nullable String checksumsOf(LinkContext link, LinkView view) {
        try {
            return of(link, view).checksums();
        } catch (Problem unreadable) {
            return null;
        }
    }

    /** {@code columns} are those that the file has. */
    public static LinkValues read(Set<LinkColumn> columns, Function<LinkColumn, ImportCell> cells) {
        ImportCell none = new ImportCell("", "", UTC);
        ObjectNode fields =
                (ObjectNode) ApiJson.tree(LinkColumn.request(column -> isEditable(column) ? cells.apply(column) : none)
                        .build());
        fields.put(STATE, cells.apply(LinkColumn.STATE).text().toLowerCase(Locale.ROOT));
        return new LinkValues(fields.retain(fieldsIn(columns)));
    }

    public static boolean areChecksums(String text) {
        return CHECKSUMS.matcher(text).matches();
    }

    /** Such as {@code v1-a1x9k2f-c77ab0}. A field that is empty, or has its default, is left out. */
    public String checksums() {
        StringBuilder all = new StringBuilder("v1");
        for (int i = 0; i < FIELDS.size(); i++) {
            String checksum = checksum(FIELDS.get(i).getKey());
            if (!checksum.isEmpty()) {
                all.append('-').append((char) ('a' + i)).append(checksum);
            }
        }
        return all.toString();
    }

    /** Those of its fields that had another value when the checksums were taken. */
    public List<String> differingFrom(String checksums) {
        Map<Character, String> earlier = new HashMap<>();
        Arrays.stream(checksums.split("-")).skip(1).forEach(one -> earlier.put(one.charAt(0), one.substring(1)));
        return IntStream.range(0, FIELDS.size())
                .filter(i -> fields.has(FIELDS.get(i).getKey()))
                .filter(i -> !checksum(FIELDS.get(i).getKey()).equals(earlier.getOrDefault((char) ('a' + i), "")))
                .mapToObj(i -> FIELDS.get(i).getKey())
                .toList();
    }

    public LinkValues only(List<String> names) {
        return new LinkValues(fields.<ObjectNode>deepCopy().retain(names));
    }

    private String checksum(String field) {
        String text = canonical(fields.path(field));
        if (text.isEmpty() || text.equals(DEFAULTS.get(field))) {
            return "";
        } else if (field.equals("expiresAt")) {
            // Excel drops the seconds when it saves a CSV.
            text = Instant.parse(text).truncatedTo(ChronoUnit.MINUTES).toString();
        }
        CRC32 checksum = new CRC32();
        // Some programs save accents apart from their letters, or spaces as no-break ones. That is no edit.
        checksum.update(Normalizer.normalize(text, Normalizer.Form.NFC)
                .replace('\u00a0', ' ')
                .getBytes(UTF_8));
        return Long.toString(checksum.getValue(), Character.MAX_RADIX);
    }

    /** Leaves out an object's empty fields, so that a release which adds one reads earlier checksums alike. */
    private static String canonical(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(each -> "[" + canonical(each) + "]").collect(Collectors.joining());
        } else if (value.isObject()) {
            return value.propertyStream()
                    .filter(field -> field.getValue().isTextual()
                            || !canonical(field.getValue()).isEmpty())
                    .map(field -> "{" + field.getKey() + "=" + canonical(field.getValue()) + "}")
                    .sorted()
                    .collect(Collectors.joining());
        }
        return value.asText("");
    }
}
