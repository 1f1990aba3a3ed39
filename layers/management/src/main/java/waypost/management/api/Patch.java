package waypost.management.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import waypost.core.http.Problem;

/** A request's body as a merge patch: {@code null} clears a field, and absence keeps it. */
public final class Patch<T extends Record> {
    private final Class<T> type;
    private final Supplier<JsonNode> body;
    private final Set<String> fixedFields;

    Patch(Class<T> type, Supplier<JsonNode> body, Set<String> fixedFields) {
        this.type = type;
        this.body = body;
        this.fixedFields = fixedFields;
    }

    /** For a patch that is only a part of a request. */
    public static <T extends Record> Patch<T> of(Class<T> type, JsonNode body, List<String> fixedFields) {
        return new Patch<>(type, () -> body, Set.copyOf(fixedFields));
    }

    /** Whether the patch sets or clears a field. */
    public boolean has(String field) {
        return body.get().has(field);
    }

    /** What the patch itself says of a field, which may be JSON's null. */
    public Optional<JsonNode> valueOf(String field) {
        return Optional.ofNullable(body.get().get(field));
    }

    public T applyTo(T current) {
        for (String field : fixedFields) {
            if (has(field)) {
                throw Problem.invalid(field, "this cannot be changed");
            }
        }
        JsonNode merged = ApiJson.merge(ApiJson.tree(current), body.get());
        for (RecordFields.Component component : RecordFields.of(type)) {
            // A map's names are the user's own, so none can be misspelt, and null just removes one.
            if (RecordFields.rawType(component.type()) == Map.class
                    && merged.get(component.name()) instanceof ObjectNode map) {
                map.removeNulls();
            }
        }
        return ApiJson.bind(merged, type);
    }
}
