package waypost.cli.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request's body, made from options of which most are absent. */
public final class Fields {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    /** Null is left out. A value is text, a number, a boolean, a time, JSON, more fields, or a list or map of those. */
    public Fields with(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value);
        }
        return this;
    }

    /** Sets the fields to null, which in a merge patch clears them. They may be spelt as options: {@code expires-at}. */
    public Fields clearing(@Nullable List<String> names) {
        for (String name : requireNonNullElse(names, List.<String>of())) {
            String field = Pattern.compile("-([a-z])")
                    .matcher(name)
                    .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
            if (values.put(field, null) != null) {
                throw Failure.invalid(name + " cannot be both set and cleared.");
            }
        }
        return this;
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    /** The JSON. */
    @Override
    public String toString() {
        return tree(values).toString();
    }

    private static JsonNode tree(@Nullable Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (value) {
            case null -> nodes.nullNode();
            case JsonNode json -> json;
            case Fields fields -> tree(fields.values);
            case Boolean truth -> nodes.booleanNode(truth);
            case Number number -> nodes.numberNode(number.longValue());
            case List<?> list ->
                nodes.arrayNode().addAll(list.stream().map(Fields::tree).toList());
            case Map<?, ?> map -> {
                ObjectNode object = nodes.objectNode();
                map.forEach((name, each) -> object.set(name.toString(), tree(each)));
                yield object;
            }
            default -> nodes.textNode(value.toString());
        };
    }
}
