package waypost.housekeeping.close;

import java.util.Map;
import java.util.function.Consumer;
import waypost.office.Office;
import waypost.task.Task;
import waypost.warehouse.DayRecords;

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
                DayRecords.CLOSE_TASK, _ -> schedule.tick(),
                DailyClose.Work.TASK, task -> close.perform(task.read(DailyClose.Work.class)));
    }
}
