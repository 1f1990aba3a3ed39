package waypost.housekeeping.close;

import java.util.Map;
import java.util.function.Consumer;
import waypost.office.Office;
import waypost.task.Task;

/** The daily close. */
public final class CloseTasks {
    private CloseTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        return Map.of();
    }
}
