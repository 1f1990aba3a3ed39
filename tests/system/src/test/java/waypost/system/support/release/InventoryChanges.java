package waypost.system.support.release;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lists what an inventory has lost or narrowed. An inventory holds groups, such as commands or tables. A group holds
 * entries, such as flags or columns, and an entry holds facts.
 *
 * <p>These facts limit what a user may give, so they may be eased or dropped but not tightened or added: {@code required},
 * {@code min}, {@code max}, {@code values}, {@code pattern} and {@code excludes}. Any other must stay as it is.
 */
public final class InventoryChanges {
    private static final List<String> LIMITS = List.of("required", "min", "max", "values", "pattern", "excludes");

    private InventoryChanges() {}

    public static List<String> between(JsonNode released, JsonNode current) {
        List<String> changes = new ArrayList<>();
        released.forEachEntry((group, entries) -> {
            if (current.has(group)) {
                compareGroups(entries, current.get(group)).forEach(change -> changes.add(group + ": " + change));
            } else {
                changes.add(group + " is lost");
            }
        });
        return changes;
    }

    private static List<String> compareGroups(JsonNode before, JsonNode after) {
        List<String> changes = new ArrayList<>();
        before.forEachEntry((name, facts) -> {
            if (after.has(name)) {
                brokenFacts(facts, after.get(name), before)
                        .forEach(fact -> changes.add("%s had %s %s and has %s"
                                .formatted(
                                        name,
                                        fact,
                                        facts.get(fact),
                                        after.get(name).get(fact))));
            } else {
                changes.add(name + " is lost");
            }
        });
        after.forEachEntry((name, facts) -> {
            if (!before.has(name) && facts.path("required").asBoolean()) {
                changes.add(name + " is new and required");
            }
        });
        return changes;
    }

    private static Stream<String> brokenFacts(JsonNode before, JsonNode after, JsonNode releasedGroup) {
        Stream<String> changed = before.propertyStream()
                .filter(fact ->
                        !LIMITS.contains(fact.getKey()) && !fact.getValue().equals(after.get(fact.getKey())))
                .map(fact -> fact.getKey());
        Stream<String> tightened = LIMITS.stream()
                .filter(limit ->
                        after.has(limit) && isTighter(limit, before.path(limit), after.get(limit), releasedGroup));
        return Stream.concat(changed, tightened);
    }

    private static boolean isTighter(String limit, JsonNode before, JsonNode after, JsonNode releasedGroup) {
        return switch (limit) {
            case "required" -> after.asBoolean() && !before.asBoolean();
            case "min" -> before.isMissingNode() || after.asDouble() > before.asDouble();
            case "max" -> before.isMissingNode() || after.asDouble() < before.asDouble();
            case "values" -> before.isMissingNode() || before.valueStream().anyMatch(value -> !holds(after, value));
            case "excludes" ->
                after.valueStream().anyMatch(other -> releasedGroup.has(other.asText()) && !holds(before, other));
            default -> !before.equals(after);
        };
    }

    private static boolean holds(JsonNode array, JsonNode value) {
        return array.valueStream().anyMatch(value::equals);
    }
}
