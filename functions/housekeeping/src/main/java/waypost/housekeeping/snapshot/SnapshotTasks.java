package waypost.housekeeping.snapshot;

import java.util.Map;
import java.util.function.Consumer;
import waypost.core.storage.Task;
import waypost.management.office.Office;

/** The snapshots that bring brands, campaigns and links to the warehouse. */
public final class SnapshotTasks {
    private SnapshotTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        Snapshots snapshots = new Snapshots(office);
        return Map.of(
                Snapshots.TASK, _ -> snapshots.tick(),
                Snapshots.Chunk.TASK, task -> snapshots.take(task.read(Snapshots.Chunk.class)));
    }
}
