package waypost.housekeeping.files;

import java.util.Map;
import java.util.function.Consumer;
import waypost.job.FileExpiry;
import waypost.office.Office;
import waypost.task.Task;

/** Deleting uploads and results. */
public final class FileTasks {
    private FileTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        FileExpiry expiry = new FileExpiry(office.home());
        return Map.of(FileExpiry.TASK, task -> expiry.run(task.read(FileExpiry.Sweep.class)));
    }
}
