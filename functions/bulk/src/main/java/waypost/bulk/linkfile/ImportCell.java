package waypost.bulk.linkfile;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import waypost.bulk.sheet.Cells;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.management.api.ApiJson;
import waypost.management.link.LinkRequest;

/**
 * One cell of an imported row. A value that cannot be read throws a {@link Problem}.
 *
 * @param header what the file calls the column
 * @param text empty if the file has no such column
 */
public record ImportCell(String header, String text, ImportDates dates) {
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,15}(\\.\\d{1,9})?([Ee]\\+?0?\\d)?");
    private static final Pattern GROUPED =
            Pattern.compile("\\d{1,3}([,. '\u00a0\u202f]\\d{2,3}){0,3}[,. '\u00a0\u202f]\\d{3}");

    private static final Pattern NO_TIME = Pattern.compile("(?i)never|0|0000-00-00( 00:00:00)?|\\\\N");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)n/?a|null|nil|none|\\p{Pd}+");
    /** A name in a list. As in the console, one that has a separator of its own stands in double quotes. */
    private static final Pattern LISTED = Pattern.compile(" *+\"((?:[^\"]++|\"\")*+)\" *+(?=[,;]|$)|[^,;]++");

    private static final LinkRequest NO_FIELDS = LinkRequest.empty();

    public Optional<String> find() {
        return Optional.ofNullable(textOrNull());
    }

    public @Nullable String textOrNull() {
        return text.isEmpty() ? null : text;
    }

    /** Nothing for {@code N/A}, {@code NULL}, a dash and the like. A formula that failed may hide a value, so it is refused. */
    public Optional<String> findValue() {
        if (Cells.isFailedFormula(text)) {
            throw invalid("a formula failed with " + text);
        }
        return find().filter(value -> !NO_VALUE.matcher(value).matches());
    }

    /** The texts of a cell that holds a JSON list of them. */
    public Optional<List<String>> findList() {
        return find().filter(value -> value.startsWith("[\"") || value.equals("[]"))
                .map(_ -> json().valueStream().map(JsonNode::asText).toList());
    }

    public @Nullable Instant time() {
        return findValue().isEmpty() || NO_TIME.matcher(text).matches()
                ? null
                : dates.parse(Cells.excerpt(header), text);
    }

    public @Nullable Long count() {
        if (text.isEmpty()) {
            return null;
        }
        if (GROUPED.matcher(text).matches()) {
            return Long.parseLong(text.replaceAll("\\D", ""));
        }
        double number = DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
        if (number != Math.rint(number)) {
            throw invalid("'" + Cells.excerpt(text) + "' is no whole number");
        }
        return (long) number;
    }

    public Problem invalid(String reason) {
        return Problem.invalid(Cells.excerpt(header), reason);
    }

    /** Other shorteners often take a title from the page, so a long or ragged one is tidied rather than refused. */
    String title() {
        return Cells.excerpt(text.replaceAll("\\p{Cc}+", " "), LinkRequest.MAX_TITLE_LENGTH);
    }

    List<String> tags() {
        if (text.startsWith("[{")) {
            // Some shorteners give each tag as an object.
            return json().valueStream().map(tag -> tag.path("name").asText()).toList();
        } else if (text.startsWith("[\"") || text.equals("[]")) {
            return field("tags").tags();
        }
        // An export leaves a tag's own quotes as they are, and puts no comma between tags.
        Stream<String> tags = text.contains("|") || !(text.contains(",") || text.contains(";"))
                ? Arrays.stream(text.split("\\|"))
                : LISTED.matcher(text)
                        .results()
                        .map(tag -> tag.group(1) == null
                                ? tag.group()
                                : tag.group(1).replace("\"\"", "\""));
        return tags.map(String::strip).filter(tag -> !tag.isEmpty()).toList();
    }

    /** Fields in the JSON of {@code POST /v1/links}. */
    Optional<LinkRequest> request() {
        return find().map(_ -> ApiJson.bind(json(), LinkRequest.class));
    }

    /** A request with one field, whose JSON this cell holds. An empty cell leaves it unset. */
    LinkRequest field(String name) {
        return text.isEmpty() ? NO_FIELDS : ApiJson.bind(Json.tree(Map.of(name, json())), LinkRequest.class);
    }

    private JsonNode json() {
        return ApiJson.parseValue(text).orElseThrow(() -> invalid("the cell is not valid JSON"));
    }
}
