package waypost.kit;

import java.util.Map;
import waypost.core.json.Json;
import waypost.core.storage.Item;
import waypost.core.storage.Key;

/** Items with any JSON value for a body, for tests of storage itself. */
public final class TestItems {
    private TestItems() {}

    public static Item of(Key key, Object value) {
        return new Item(key, 1, Json.write(value), Map.of(), null);
    }
}
