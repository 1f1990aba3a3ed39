package waypost.housekeeping;

import java.util.Map;
import java.util.function.Consumer;
import waypost.core.storage.Task;
import waypost.management.job.FileExpiry;
import waypost.management.office.Office;

/** Deleting uploads and results. */
public final class FileTasks {
    private FileTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        FileExpiry expiry = new FileExpiry(office.home());
        return Map.of(FileExpiry.TASK, task -> expiry.run(task.read(FileExpiry.Sweep.class)));
    }
}
