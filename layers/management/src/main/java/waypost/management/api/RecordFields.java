package waypost.management.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import waypost.core.http.Problem;

/** What a body's record says about its JSON. Request checks and the OpenAPI document both read it here. */
public final class RecordFields {
    public record Component(String name, Type type, boolean nullable, String description) {
        public boolean isRequired() {
            return !nullable && !isContainer(rawType(type));
        }
    }

    private static final ClassValue<List<Component>> OF_RECORD = new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .map(RecordFields::describe)
                    .toList();
        }
    };

    private RecordFields() {}

    public static List<Component> of(Class<?> record) {
        return OF_RECORD.get(record);
    }

    /** Refuses what binding lets through: a missing field, a null in a list, and text that is not valid Unicode. */
    static void checkPresent(Type type, JsonNode json, String field) {
        Class<?> raw = rawType(type);
        if (json.isTextual() && json.asText().codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw Problem.invalid(field, "the text has half of a surrogate pair, so it is not valid Unicode");
        }
        if (json.isNull() && raw != JsonNode.class) {
            throw Problem.invalid(field, "this cannot be null");
        }
        if (raw.isRecord() && json.isObject()) {
            for (Component component : of(raw)) {
                String inner = field.isEmpty() ? component.name() : field + "." + component.name();
                if (json.hasNonNull(component.name())) {
                    checkPresent(component.type(), json.get(component.name()), inner);
                } else if (component.isRequired()) {
                    throw Problem.invalid(inner, "this is required");
                }
            }
        } else if (raw == Map.class) {
            json.properties()
                    .forEach(entry -> checkPresent(elementType(type), entry.getValue(), field + "." + entry.getKey()));
        } else if (isContainer(raw)) {
            for (int i = 0; i < json.size(); i++) {
                checkPresent(elementType(type), json.get(i), field + "[" + i + "]");
            }
        }
    }

    public static Class<?> rawType(Type type) {
        return type instanceof ParameterizedType generic ? (Class<?>) generic.getRawType() : (Class<?>) type;
    }

    /** A list's element, or a map's value. */
    public static Type elementType(Type container) {
        Type[] arguments = ((ParameterizedType) container).getActualTypeArguments();
        return arguments[arguments.length - 1];
    }

    public static List<String> enumNames(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(value -> ApiJson.tree(value).asText())
                .toList();
    }

    public static String jsonType(Class<?> type) {
        if (Set.of(int.class, Integer.class, long.class, Long.class).contains(type)) {
            return "integer";
        }
        if (type == double.class || type == Double.class) {
            return "number";
        }
        if (type == boolean.class || type == Boolean.class) {
            return "boolean";
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "array";
        }
        return Map.class.isAssignableFrom(type) || (type.isRecord() && !isText(type)) ? "object" : "string";
    }

    /** Whether a record is written as its one text, as a code or a destination is. */
    private static boolean isText(Class<?> record) {
        return Arrays.stream(record.getDeclaredMethods())
                .anyMatch(method -> method.isAnnotationPresent(JsonValue.class));
    }

    private static boolean isContainer(Class<?> type) {
        return type == List.class || type == Set.class || type == Map.class;
    }

    private static Component describe(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        JsonPropertyDescription description = component.getAccessor().getAnnotation(JsonPropertyDescription.class);
        return new Component(
                renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value(),
                component.getGenericType(),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                description == null ? "" : description.value());
    }
}
