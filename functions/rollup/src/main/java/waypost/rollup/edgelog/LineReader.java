package waypost.rollup.edgelog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import waypost.core.json.Json;

/**
 * Reads the lines of one log in order: JSON objects, or tab-separated columns, which a {@code #Fields:} line names and
 * which are otherwise Waypost's real-time fields.
 */
public final class LineReader {
    /** CloudFront refuses a request of over 32 KB, and encoding can triple that. */
    public static final int MAX_LINE_LENGTH = 128 * 1024;

    /** The fields that the template selects, in the fixed order in which CloudFront sends them. */
    public static final List<String> REAL_TIME_FIELDS = List.of(
            "timestamp",
            "c-ip",
            "sc-status",
            "cs-method",
            "cs-protocol",
            "cs-host",
            "cs-uri-stem",
            "x-edge-request-id",
            "cs-user-agent",
            "cs-referer",
            "x-edge-result-type",
            "c-country",
            "asn",
            "viewer-request-log-data",
            "viewer-response-log-data");

    private static final String HEADER = "#Fields:";
    private static final Layout REAL_TIME = new Layout(REAL_TIME_FIELDS);
    private static final JsonFactory JSON = Json.builder().build().getFactory();
    private static final String NOT_AN_OBJECT = "the line is not one JSON object";

    private final RepeatedValues repeated = new RepeatedValues();
    private Layout layout = REAL_TIME;
    private Layout jsonLayout = REAL_TIME;

    /** Never throws. */
    public Reading read(String text) {
        if (text.length() > MAX_LINE_LENGTH) {
            return new Reading.Unreadable(text.substring(0, MAX_LINE_LENGTH), "the line is longer than 128 KB");
        }
        // Where files that Windows saved are joined, each starts with a byte order mark.
        String line = text.replace("\uFEFF", "").strip();
        if (line.regionMatches(true, 0, HEADER, 0, HEADER.length())) {
            layout = new Layout(List.of(line.substring(HEADER.length()).strip().split("\\s+")));
        }
        if (line.isEmpty() || line.startsWith("#")) {
            return new Reading.Nothing();
        }
        try {
            return new Reading.Read((line.startsWith("{") ? json(line) : columns(line)).decode(repeated));
        } catch (LineFields.Invalid invalid) {
            return new Reading.Unreadable(line, invalid.reason());
        }
    }

    /** The header under which the columns read last would be read again. */
    public String header() {
        return HEADER + " " + String.join(" ", layout.names());
    }

    private LineFields columns(String line) {
        String[] cells = line.split("\t", -1);
        if (cells.length == 1) {
            throw new LineFields.Invalid("the line is neither a JSON object nor tab-separated fields");
        }
        if (!layout.fits(cells.length)) {
            throw new LineFields.Invalid(
                    "expected " + layout.names().size() + " tab-separated fields, found " + cells.length);
        }
        return new LineFields(layout, cells);
    }

    /** A number is taken as it is spelled. As a double, a timestamp would come back with an exponent. */
    private LineFields json(String line) {
        List<String> names = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(line)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                names.add(name);
                cells.add(parser.getValueAsString(""));
                parser.skipChildren();
            }
            if (parser.nextToken() != null) {
                throw new LineFields.Invalid(NOT_AN_OBJECT);
            }
        } catch (IOException e) {
            throw new LineFields.Invalid(NOT_AN_OBJECT);
        }
        if (!jsonLayout.names().equals(names)) {
            jsonLayout = new Layout(names);
        }
        return new LineFields(jsonLayout, cells.toArray(String[]::new));
    }
}
