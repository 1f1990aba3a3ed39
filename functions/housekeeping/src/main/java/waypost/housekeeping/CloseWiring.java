package waypost.housekeeping;

import waypost.clicks.count.FinalRows;
import waypost.clicks.count.LiveCounts;
import waypost.clicks.count.SealedDays;
import waypost.clicks.log.LogVersions;
import waypost.clicks.warehouse.DayRepository;
import waypost.clicks.warehouse.Meter;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.close.BotRules;
import waypost.housekeeping.close.BrandCheck;
import waypost.housekeeping.close.Clickers;
import waypost.housekeeping.close.CloseEnding;
import waypost.housekeeping.close.CloseParts;
import waypost.housekeeping.close.CloseRun;
import waypost.housekeeping.close.CloseSchedule;
import waypost.housekeeping.close.CloseSteps;
import waypost.housekeeping.close.DailyClose;
import waypost.housekeeping.close.DayLog;
import waypost.housekeeping.close.WorkFiles;
import waypost.housekeeping.compaction.ClosedDaysMove;
import waypost.housekeeping.compaction.LogCompaction;
import waypost.housekeeping.compaction.ParquetSets;
import waypost.housekeeping.task.TaskRouter;
import waypost.management.job.RepositoryWiring;

/** Builds the tasks of the daily close and of the click log's compaction. */
final class CloseWiring {
    private final RepositoryWiring parts;

    CloseWiring(RepositoryWiring parts) {
        this.parts = parts;
    }

    void addTo(TaskRouter tasks, BotRules botRules, int workPerPart) {
        addClose(tasks, dailyClose(botRules, workPerPart));
        addLogCompaction(tasks);
    }

    private void addClose(TaskRouter tasks, DailyClose close) {
        DayRepository days = new DayRepository(parts.tables);
        CloseSchedule schedule = new CloseSchedule(
                close,
                days,
                new LogVersions(parts.tables, parts.clock),
                parts.tables,
                parts.backend.metrics(),
                parts.clock);
        tasks.add(DayRepository.CLOSE_TASK, schedule::tick);
        tasks.add(CloseRun.StepTask.TASK, CloseRun.StepTask.class, close::perform);
    }

    private DailyClose dailyClose(BotRules botRules, int workPerPart) {
        Warehouse warehouse = parts.backend.warehouse();
        DayRepository days = new DayRepository(parts.tables);
        SealedDays sealedDays = new SealedDays(parts.tables);
        WorkFiles work = new WorkFiles(warehouse, parts.backend.objects());
        DayLog log = new DayLog(warehouse, parts.backend.objects(), work, botRules);
        FinalRows rows = new FinalRows(
                parts.tables,
                new LiveCounts(parts.tables, parts.backend.objects()),
                parts.backend.pace(CloseParts.READ_UNITS_PER_SECOND),
                parts.backend.pace(CloseParts.WRITE_UNITS_PER_SECOND));
        CloseSteps steps = new CloseSteps(
                log,
                new BrandCheck(rows, warehouse, work),
                new Clickers(log, rows, work, warehouse, parts.tables),
                new CloseParts(rows, work, warehouse, workPerPart),
                new CloseEnding(
                        log,
                        days,
                        sealedDays,
                        new Meter(parts.tables, parts.backend.objects()),
                        parts.tables,
                        parts.backend.metrics(),
                        parts.clock),
                work,
                sealedDays);
        return new DailyClose(steps, days, parts.tables, parts.backend.queues(), parts.clock);
    }

    private void addLogCompaction(TaskRouter tasks) {
        ParquetSets sets =
                new ParquetSets(parts.backend.warehouse(), parts.backend.objects(), LogCompaction.BYTES_PER_SET);
        LogCompaction compaction =
                new LogCompaction(sets, new LogVersions(parts.tables, parts.clock), parts.tables, parts.clock);
        ClosedDaysMove move = new ClosedDaysMove(parts.backend.objects(), parts.clock);
        tasks.add(LogCompaction.TASK, () -> {
            move.advance();
            compaction.tick();
        });
    }
}
