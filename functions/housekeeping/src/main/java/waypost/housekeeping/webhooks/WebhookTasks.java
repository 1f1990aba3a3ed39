package waypost.housekeeping.webhooks;

import java.util.Map;
import java.util.function.Consumer;
import waypost.office.Office;
import waypost.task.Task;

/** Delivering webhooks. */
public final class WebhookTasks {
    private WebhookTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        return Map.of();
    }
}
