package waypost.manage.meta;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import waypost.management.api.OneOf;
import waypost.management.api.RecordFields;
import waypost.management.api.SchemaName;

/** JSON Schemas of the API's records. Each record is a named component, called by its name less any "View". */
final class Schemas {
    private final Map<String, Class<?>> types = new HashMap<>();
    private final Map<String, ObjectNode> components = new TreeMap<>();
    private final Set<Class<?>> requestTypes;

    Schemas(Set<Class<?>> requestTypes) {
        this.requestTypes = requestTypes;
    }

    Map<String, ObjectNode> components() {
        return components;
    }

    ObjectNode of(Type type) {
        Class<?> raw = RecordFields.rawType(type);
        ObjectNode schema = object();
        if (JsonNode.class.isAssignableFrom(raw) || raw == Object.class) {
            return schema;
        }
        if (raw.isAnnotationPresent(OneOf.class)) {
            return oneOf(raw.getAnnotation(OneOf.class));
        }
        String jsonType = RecordFields.jsonType(raw);
        if (raw.isRecord() && jsonType.equals("object")) {
            return named(nameOf(raw), raw, () -> properties(fieldsOf(raw)));
        }
        schema.put("type", jsonType);
        if (jsonType.equals("array") || jsonType.equals("object")) {
            schema.set(jsonType.equals("array") ? "items" : "additionalProperties", of(RecordFields.elementType(type)));
        } else if (raw.isEnum()) {
            RecordFields.enumNames(raw).forEach(schema.putArray("enum")::add);
        } else if (raw == Instant.class || raw == LocalDate.class) {
            schema.put("format", raw == Instant.class ? "date-time" : "date");
        } else if (raw == long.class || raw == Long.class) {
            schema.put("format", "int64");
        }
        return schema;
    }

    ObjectNode pageOf(Class<?> itemType) {
        return named(nameOf(itemType) + "Page", itemType, () -> {
            ObjectNode page = properties(
                    List.of(new RecordFields.Component("nextCursor", String.class, true, "Null on the last page")));
            page.withObjectProperty("properties")
                    .putObject("items")
                    .put("type", "array")
                    .set("items", of(itemType));
            page.putArray("required").add("items");
            return page;
        });
    }

    /** A merge patch: every field may be absent or null. */
    ObjectNode patchOf(String name, Class<?> type, Set<String> fixedFields) {
        return named(
                name,
                type,
                () -> properties(RecordFields.of(type).stream()
                        .filter(component -> !fixedFields.contains(component.name()))
                        .map(Schemas::nullable)
                        .toList()));
    }

    /** What a webhook is sent. */
    ObjectNode messageOf(String name, String eventType, Class<?> dataType) {
        return named(name, dataType, () -> {
            ObjectNode message = properties(List.of(
                    new RecordFields.Component("type", String.class, false, ""),
                    new RecordFields.Component("timestamp", Instant.class, false, "When it happened"),
                    new RecordFields.Component("data", dataType, false, "")));
            message.withObjectProperty("properties").set("type", only(eventType));
            return message;
        });
    }

    private ObjectNode oneOf(OneOf choice) {
        ObjectNode schema = object();
        ObjectNode mapping = schema.putObject("discriminator")
                .put("propertyName", OneOf.KIND)
                .putObject("mapping");
        for (int i = 0; i < choice.value().length; i++) {
            ObjectNode reference = of(choice.value()[i]);
            schema.withArrayProperty("oneOf").add(reference);
            mapping.set(choice.kinds()[i], reference.get("$ref"));
            requireNonNull(components.get(nameOf(choice.value()[i])))
                    .withObjectProperty("properties")
                    .set(OneOf.KIND, only(choice.kinds()[i]).put("description", "Only in a list of several kinds"));
        }
        return schema;
    }

    /** A request's lists and maps may be null. A generated client would otherwise send empty ones, which clear a field. */
    private List<RecordFields.Component> fieldsOf(Class<?> type) {
        return RecordFields.of(type).stream()
                .map(field -> requestTypes.contains(type) && !field.isRequired() ? nullable(field) : field)
                .toList();
    }

    private static RecordFields.Component nullable(RecordFields.Component field) {
        return new RecordFields.Component(field.name(), field.type(), true, field.description());
    }

    private static ObjectNode only(String text) {
        ObjectNode schema = object().put("type", "string");
        schema.putArray("enum").add(text);
        return schema;
    }

    private ObjectNode named(String name, Class<?> type, Supplier<ObjectNode> definition) {
        Class<?> holder = types.putIfAbsent(name, type);
        if (holder == null) {
            components.put(name, definition.get());
        } else if (holder != type) {
            throw new IllegalStateException(holder + " and " + type + " would share the schema name " + name);
        }
        return object().put("$ref", "#/components/schemas/" + name);
    }

    private ObjectNode properties(List<RecordFields.Component> fields) {
        ObjectNode schema = object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        boolean isPage = fields.stream().anyMatch(field -> field.name().equals("nextCursor"));
        for (RecordFields.Component field : fields) {
            ObjectNode property = field.nullable() ? orNull(of(field.type())) : of(field.type());
            if (!field.description().isEmpty()) {
                property.put("description", field.description());
            }
            properties.set(field.name(), property);
            if (field.isRequired() || (isPage && field.name().equals("items"))) {
                schema.withArrayProperty("required").add(field.name());
            }
        }
        return schema;
    }

    private static ObjectNode orNull(ObjectNode schema) {
        if (schema.has("type") && !schema.has("enum")) {
            String type = schema.get("type").asText();
            schema.putArray("type").add(type).add("null");
            return schema;
        }
        if (schema.isEmpty()) {
            return schema;
        }
        ObjectNode either = object();
        either.putArray("anyOf").add(schema).add(object().put("type", "null"));
        return either;
    }

    /** A nested record takes its outer record's name as a prefix. */
    private static String nameOf(Class<?> type) {
        SchemaName given = type.getAnnotation(SchemaName.class);
        if (given != null) {
            return given.value();
        }
        Class<?> outer = type.getEnclosingClass();
        return (outer != null && outer.isRecord() ? nameOf(outer) : "")
                + type.getSimpleName().replaceAll("(?<=.)View$", "");
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
