package waypost.housekeeping.domains;

import java.util.Map;
import java.util.function.Consumer;
import waypost.office.Office;
import waypost.task.Task;

/** Bringing branded domains into service. */
public final class DomainTasks {
    private DomainTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        return Map.of();
    }
}
