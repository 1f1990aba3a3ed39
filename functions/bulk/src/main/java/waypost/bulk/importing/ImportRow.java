package waypost.bulk.importing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import waypost.bulk.sheet.Cells;
import waypost.core.http.Problem;
import waypost.core.json.Json;
import waypost.management.api.ApiJson;
import waypost.management.api.Formulas;
import waypost.management.link.LinkRequest;
import waypost.management.link.LinkSettingsCheck;

/** One row of an export, read field by field. A value that cannot be read throws a {@link Problem}. */
record ImportRow(List<String> header, List<String> cells, Map<ImportField, Integer> columns) {
    private static final int MAX_CUSTOM_LINKS = 20;
    private static final LinkRequest NO_ROUTING = Json.read("{}", LinkRequest.class);
    private static final Pattern SHORT_LINK = Pattern.compile("(?:(?i:https?)://)?([^/]*)/(.*?)/?", Pattern.DOTALL);
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,15}(\\.\\d{1,9})?([Ee]\\+?0?\\d)?");
    private static final Pattern GROUPED =
            Pattern.compile("\\d{1,3}([,. '\u00a0\u202f]\\d{2,3}){0,3}[,. '\u00a0\u202f]\\d{3}");

    /** A short link as the old service spelled it. The host may be empty. */
    record Address(String host, String code) {}

    /** Empty if the file has no such column. */
    String text(ImportField field) {
        Integer column = columns.get(field);
        String cell = column == null ? "" : cells.get(column);
        return columns.containsKey(ImportField.FORMAT_VERSION) ? Formulas.restore(cell) : cell;
    }

    Optional<String> find(ImportField field) {
        return Optional.of(text(field)).filter(text -> !text.isEmpty());
    }

    /** What the file calls a field that it has, for errors. */
    String label(ImportField field) {
        return Cells.excerpt(header.get(requireNonNull(columns.get(field))));
    }

    /** The row's own link, then those of Bitly's custom back-halves. */
    List<Address> addresses() {
        Optional<Address> link = find(ImportField.SHORT_LINK).map(ImportRow::address);
        String host = find(ImportField.DOMAIN).or(() -> link.map(Address::host)).orElse("");
        List<Address> all = new ArrayList<>();
        find(ImportField.CODE).or(() -> link.map(Address::code)).ifPresent(code -> all.add(new Address(host, code)));
        Arrays.stream(text(ImportField.CUSTOM_LINKS).split("[,;|\\s]+"))
                .filter(text -> !text.isEmpty())
                .map(ImportRow::address)
                .forEach(all::add);
        if (all.isEmpty() || all.size() > 1 + MAX_CUSTOM_LINKS) {
            throw Problem.invalid("code", "a row needs a code or short link, and has at most 20 custom links");
        }
        return all;
    }

    /** Titles were often taken from the page, unasked, so a long or ragged one is tidied rather than refused. */
    String title() {
        return Cells.excerpt(text(ImportField.TITLE).replaceAll("\\p{Cc}+", " "), LinkSettingsCheck.MAX_TITLE_LENGTH);
    }

    List<String> tags() {
        String text = text(ImportField.TAGS);
        if (text.startsWith("[\"")) {
            return json(ImportField.TAGS, "{\"tags\":" + text + "}").tags();
        }
        return Arrays.stream(text.split(text.contains("|") ? "\\|" : ","))
                .filter(tag -> !tag.isBlank())
                .toList();
    }

    Optional<Long> count(ImportField field) {
        return find(field).map(text -> {
            if (GROUPED.matcher(text).matches()) {
                return Long.parseLong(text.replaceAll("\\D", ""));
            }
            double number = DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
            if (number != Math.rint(number)) {
                throw Problem.invalid(label(field), "'" + Cells.excerpt(text) + "' is no whole number");
            }
            return (long) number;
        });
    }

    /** Rules, split, UTM fields and the like, in the JSON of {@code POST /v1/links}. */
    LinkRequest routing() {
        return find(ImportField.ROUTING)
                .map(text -> json(ImportField.ROUTING, text))
                .orElse(NO_ROUTING);
    }

    private LinkRequest json(ImportField field, String text) {
        try {
            return ApiJson.bind(requireNonNullElse(Json.read(text, JsonNode.class), Json.tree("")), LinkRequest.class);
        } catch (UncheckedIOException e) {
            throw Problem.invalid(label(field), "the cell is not valid JSON");
        }
    }

    private static Address address(String link) {
        Matcher parts = SHORT_LINK.matcher(link);
        return parts.matches() ? new Address(parts.group(1), parts.group(2)) : new Address("", link);
    }
}
