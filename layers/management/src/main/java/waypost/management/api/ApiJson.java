package waypost.management.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Collectors;
import waypost.core.http.Problem;
import waypost.core.json.Json;

/** The API's JSON. It reads strictly, naming the field at fault, and writes every field, null or not. */
public final class ApiJson {
    /** A body of nothing but brackets would otherwise take thirty times its size in memory. */
    private static final int MAX_TOKENS = 250_000;

    private static final ObjectMapper MAPPER = Json.builder(MAX_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private ApiJson() {}

    public static byte[] write(Object body) {
        try {
            return MAPPER.writeValueAsBytes(body);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode tree(Object body) {
        return MAPPER.valueToTree(body);
    }

    public static ObjectNode parse(byte[] body) {
        try {
            JsonNode json = body.length == 0 ? MAPPER.nullNode() : MAPPER.readTree(body);
            // A generated Java client sends "null" for an optional body that it was not given.
            if ((json.isNull() ? MAPPER.createObjectNode() : json) instanceof ObjectNode object) {
                return object;
            }
            throw Problem.unreadable("The body must be a JSON object.");
        } catch (StreamConstraintsException e) {
            throw Problem.unreadable("The body nests deeper than " + Json.MAX_DEPTH + " levels, has over " + MAX_TOKENS
                    + " names, values and brackets, or has an overlong name or number.");
        } catch (JsonProcessingException e) {
            JsonLocation at = requireNonNullElse(e.getLocation(), JsonLocation.NA);
            String fault = e.getOriginalMessage().startsWith("Duplicate") ? "repeats a field" : "is not valid JSON";
            throw Problem.unreadable(
                    "The body " + fault + " at line " + at.getLineNr() + ", column " + at.getColumnNr() + ".");
        } catch (IOException e) {
            throw Problem.unreadable("The body is not UTF-8 text.");
        }
    }

    /** Any one value, read as strictly as a body. None if the text is anything else. */
    public static Optional<JsonNode> parseValue(String text) {
        try {
            return Optional.of(MAPPER.readValue(text, JsonNode.class));
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    public static <T extends Record> T bind(JsonNode json, Class<T> type) {
        if (!json.isObject()) {
            throw Problem.invalid("body", advice(type));
        }
        try {
            T body = MAPPER.treeToValue(json, type);
            RecordFields.checkPresent(type, json, "");
            return body;
        } catch (UnrecognizedPropertyException e) {
            String known = e.getKnownPropertyIds().stream()
                    .map(Object::toString)
                    .sorted()
                    .collect(Collectors.joining(", "));
            throw Problem.invalid("unknown_field", fieldOf(e), "there is no such field; there are " + known);
        } catch (MismatchedInputException e) {
            throw Problem.invalid(fieldOf(e), advice(requireNonNullElse(e.getTargetType(), Object.class)));
        } catch (JsonMappingException e) {
            throw e.getCause() instanceof Problem problem
                    ? problem
                    : Problem.invalid(fieldOf(e), "the value is out of range");
        } catch (JsonProcessingException e) {
            throw Problem.unreadable("The body cannot be read.");
        }
    }

    /** RFC 7396, except that a cleared field stays as {@code null}, so that a misspelt one is still refused. */
    static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = target instanceof ObjectNode object ? object : MAPPER.createObjectNode();
        patch.properties()
                .forEach(field -> merged.set(field.getKey(), merge(merged.path(field.getKey()), field.getValue())));
        return merged;
    }

    static String advice(Class<?> type) {
        if (type.isEnum()) {
            return "use one of " + String.join(", ", RecordFields.enumNames(type));
        }
        if (type == Instant.class) {
            return "use an RFC 3339 time with its offset, before the year 10000 in UTC, such as 2027-01-31T19:00:00+05:30";
        }
        if (type == ZoneId.class) {
            return "use an IANA time zone, such as Asia/Kolkata";
        }
        if (type == LocalDate.class || type == YearMonth.class) {
            return type == LocalDate.class ? "use a date such as 2027-01-31" : "use a month such as 2027-01";
        }
        return "use a JSON " + RecordFields.jsonType(type);
    }

    private static String fieldOf(JsonMappingException e) {
        StringBuilder field = new StringBuilder();
        for (JsonMappingException.Reference step : e.getPath()) {
            field.append(step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName());
        }
        return field.isEmpty() ? "body" : field.substring(1);
    }
}
