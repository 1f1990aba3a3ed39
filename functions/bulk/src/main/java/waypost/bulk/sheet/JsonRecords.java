package waypost.bulk.sheet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;
import waypost.core.json.Json;

/**
 * Streams the objects of a JSON text, each as its names and cells. They may stand in an array, in a list within a wrapper such
 * as {@code {"links": […]}}, or one after the other. So may several wrappers, as pages that were joined do.
 */
final class JsonRecords {
    /** What one object may take of the text, blanks included, before it is refused unread. */
    private static final int MAX_RECORD_CHARS = 16 * Row.MAX_CHARS;

    private static final Set<String> LISTS = Set.of("links", "items", "data", "results", "rows", "urls", "shortUrls");
    private static final Set<String> CURSORS = Set.of("cursor", "next", "nextCursor", "nextPageToken");
    /** A wrapper has no such name, so an object with one is a row whose own list would hide it. */
    private static final Pattern DESTINATION = Pattern.compile("(?i)(long|original)?_?url|destination|target");
    /** Bitly and Shlink say in this object whether more pages follow. Its fields are read as the wrapper's own. */
    private static final String PAGINATION = "pagination";

    private static final ObjectMapper MAPPER =
            Json.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

    private final JsonParser parser;
    private int recordChars;
    private long listed;

    /** The fields so far of the outermost object, which is a record unless it turns out to hold a list. */
    private final Map<String, String> outer = new LinkedHashMap<>();

    private boolean outerHasList;
    private boolean hasMorePages;

    JsonRecords(Reader text) throws IOException {
        parser = MAPPER.createParser(new FilterReader(text) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                recordChars += Math.max(count, 0);
                if (recordChars > MAX_RECORD_CHARS) {
                    throw Refusals.unreadable("An object of the JSON is over 1 million characters long. If it holds the"
                            + " rows, name their list \"links\" or \"items\".");
                }
                return count;
            }
        });
    }

    /** Null at the end. */
    @Nullable
    Map<String, String> next() throws IOException {
        try {
            recordChars = 0;
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                Map<String, String> record = step(token);
                if (record != null) {
                    return record;
                }
            }
            return null;
        } catch (JsonProcessingException malformed) {
            throw refusal("it is malformed, cut short, or has a name twice in one object");
        }
    }

    /** Whether the last wrapper so far says that the list goes on in another file. */
    boolean hasMorePages() {
        return hasMorePages;
    }

    private @Nullable Map<String, String> step(JsonToken token) throws IOException {
        switch (token) {
            case START_OBJECT -> {
                if (parser.getParsingContext().getParent().inArray()) {
                    return record();
                }
            }
            case FIELD_NAME -> {
                String name = parser.currentName();
                if (parser.nextToken().isStructStart() && LISTS.contains(name)) {
                    outerHasList |= parser.currentToken() == JsonToken.START_ARRAY;
                } else if (!(parser.currentToken() == JsonToken.START_OBJECT && name.equals(PAGINATION))) {
                    outer.put(name, cell());
                }
            }
            case END_OBJECT -> {
                return parser.getParsingContext().inRoot() ? endOfOuter() : null;
            }
            case START_ARRAY, END_ARRAY -> {}
            default -> throw refusal("a value stands where an object should");
        }
        return null;
    }

    private @Nullable Map<String, String> endOfOuter() {
        if (outerHasList && outer.values().stream().anyMatch(cell -> cell.startsWith("[{") && cell.contains("://"))) {
            throw refusal("a second list of addresses stands beside the rows; join the two, or remove it");
        }
        if (outerHasList && outer.keySet().stream().anyMatch(DESTINATION.asMatchPredicate())) {
            throw refusal("an object has both a destination and a list of rows; put the rows in one array");
        }
        Map<String, String> record = outerHasList ? null : new LinkedHashMap<>(outer);
        hasMorePages = outerHasList && saysThatMoreFollow();
        outer.clear();
        outerHasList = false;
        return record;
    }

    private boolean saysThatMoreFollow() {
        String total = outer.getOrDefault("total", outer.getOrDefault("totalItems", ""));
        if (outer.containsKey("list_complete")) {
            return outer.get("list_complete").equals("false");
        } else if (total.matches("\\d{1,15}")) {
            return Long.parseLong(total) > listed;
        }
        return CURSORS.stream().anyMatch(name -> !outer.getOrDefault(name, "").isEmpty());
    }

    private Map<String, String> record() throws IOException {
        listed++;
        Map<String, String> record = new LinkedHashMap<>();
        for (String name; (name = parser.nextFieldName()) != null; ) {
            parser.nextToken();
            record.put(name, cell());
        }
        return record;
    }

    /** A number keeps its spelling, and a list or an object stays JSON. */
    private String cell() throws IOException {
        if (parser.currentToken().isStructStart()) {
            JsonNode value = MAPPER.readTree(parser);
            return value.isEmpty() ? "" : value.toString();
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getText();
    }

    private Problem refusal(String why) {
        return Refusals.unreadable("The JSON cannot be read at line %d, column %d: %s."
                .formatted(
                        parser.currentLocation().getLineNr(),
                        parser.currentLocation().getColumnNr(),
                        why));
    }
}
