package waypost.system.support.release;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists what a JSON value has lost or changed since the release. A field that it has gained is no change. */
public final class JsonChanges {
    /** Names the header of a CSV file, which may gain columns but must keep the released ones in their order. */
    static final String COLUMNS = "csvColumns";

    private JsonChanges() {}

    public static List<String> between(JsonNode released, JsonNode current) {
        return at("", released, current).toList();
    }

    private static Stream<String> at(String path, JsonNode released, JsonNode current) {
        if (current.isMissingNode()) {
            return Stream.of(path + " is lost");
        }
        if (released.isObject() && current.isObject()) {
            return released.propertyStream()
                    .flatMap(field -> at(path + "/" + field.getKey(), field.getValue(), current.path(field.getKey())));
        }
        if (path.endsWith("/" + COLUMNS)) {
            List<JsonNode> columns = released.valueStream().toList();
            return current.valueStream().filter(columns::contains).toList().equals(columns)
                    ? Stream.empty()
                    : changed(path, released, current);
        }
        if (released.isArray() && current.isArray() && released.size() == current.size()) {
            return IntStream.range(0, released.size())
                    .boxed()
                    .flatMap(i -> at(path + "/" + i, released.get(i), current.get(i)));
        }
        return released.equals(current) ? Stream.empty() : changed(path, released, current);
    }

    private static Stream<String> changed(String path, JsonNode released, JsonNode current) {
        return Stream.of(path + " was " + released + " and is " + current);
    }
}
