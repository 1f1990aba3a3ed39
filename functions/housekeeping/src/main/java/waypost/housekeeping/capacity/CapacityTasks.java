package waypost.housekeeping.capacity;

import java.util.Map;
import java.util.function.Consumer;
import waypost.office.Office;
import waypost.task.Task;

/** Sizing the click stream. */
public final class CapacityTasks {
    private CapacityTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        return Map.of();
    }
}
