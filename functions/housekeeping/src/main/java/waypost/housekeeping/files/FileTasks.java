package waypost.housekeeping.files;

import java.util.Map;
import java.util.function.Consumer;
import waypost.office.Office;
import waypost.task.Task;

/** Deleting uploads and results. */
public final class FileTasks {
    private FileTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        return Map.of();
    }
}
