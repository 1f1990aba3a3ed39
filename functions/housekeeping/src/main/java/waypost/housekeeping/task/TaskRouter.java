package waypost.housekeeping.task;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import waypost.core.storage.Stored;
import waypost.core.storage.Task;

/** Runs each task by its type. */
public final class TaskRouter {
    private final Map<String, Consumer<Task>> runners = new HashMap<>();

    /** For a task without a body. */
    public void add(String type, Runnable runner) {
        runners.put(type, _ -> runner.run());
    }

    public <T extends Stored> void add(String type, Class<T> bodyType, Consumer<T> runner) {
        runners.put(type, task -> runner.accept(task.read(bodyType)));
    }

    public void run(Task task) {
        Consumer<Task> runner = runners.get(task.type());
        if (runner == null) {
            throw new IllegalArgumentException("there is no task of type " + task.type());
        }
        runner.accept(task);
    }
}
