package waypost.housekeeping.close;

import java.util.Map;
import java.util.function.Consumer;
import waypost.clicks.warehouse.DayRepository;
import waypost.core.storage.Task;
import waypost.management.office.Office;

/** The daily close's tick and its steps. */
public final class CloseTasks {
    private CloseTasks() {}

    public static Map<String, Consumer<Task>> of(Office office) {
        return of(office, BotRules.CURRENT);
    }

    public static Map<String, Consumer<Task>> of(Office office, BotRules rules) {
        DailyClose close = new DailyClose(office.home(), rules);
        CloseSchedule schedule = new CloseSchedule(office.home(), close);
        return Map.of(
                DayRepository.CLOSE_TASK, _ -> schedule.tick(),
                DailyClose.StepTask.TASK, task -> close.perform(task.read(DailyClose.StepTask.class)));
    }
}
