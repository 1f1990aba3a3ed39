package waypost.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** Sets a field to null, which in a merge patch clears it. */
    public void clear(String name) {
        if (values.put(name, null) != null) {
            throw Failure.invalid(name + " cannot be both set and cleared.");
        }
    }

    /** Clears a field inside others, and leaves the rest of them. */
    public void clear(List<String> path) {
        String name = path.getFirst();
        if (path.size() == 1) {
            clear(name);
            return;
        }
        Fields inner = new Fields();
        switch (values.getOrDefault(name, inner)) {
            case null -> {
                return; // All of it is cleared already.
            }
            case Fields given -> inner.values.putAll(given.values);
            case Map<?, ?> given -> given.forEach((key, value) -> inner.with(key.toString(), value));
            default -> throw Failure.invalid(name + " cannot be both set and cleared.");
        }
        inner.clear(path.subList(1, path.size()));
        values.put(name, inner);
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    /** The body as JSON text. */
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
