package waypost.housekeeping.close;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import waypost.clicks.count.FinalRows;
import waypost.core.storage.Parallel;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.sql.SqlScript;

/** Chooses the subjects that need final rows, writes their facts once, cut into parts, and settles each part. */
public final class CloseParts {
    /** The close's budget. One part is settled at a time, so this is what one task may spend. */
    public static final int WRITE_UNITS_PER_SECOND = 1000;

    public static final int READ_UNITS_PER_SECOND = 5000;

    /** A job's link with more requests on a day gets final rows, which are fewer than its live ones. */
    private static final int FEW_REQUESTS = 50;

    /** As {@code subjects.sql} weighs it. A day with more than the warehouse's most parts gets larger ones. */
    public static final int WORK_PER_PART = 1_000_000;

    private static final int SUBJECTS_AT_ONCE = 64;

    private final FinalRows rows;
    private final WorkFiles work;
    private final Warehouse warehouse;
    private final int workPerPart;

    public CloseParts(FinalRows rows, WorkFiles work, Warehouse warehouse, int workPerPart) {
        this.rows = rows;
        this.work = work;
        this.warehouse = warehouse;
        this.workPerPart = workPerPart;
    }

    DayProgress plan(CloseRun run) {
        DayProgress day = run.progress();
        SqlScript choice = run.isRenewing()
                ? day.script(
                        "choice-to-renew",
                        Map.of(
                                "closedDay", run.day(),
                                "closedLog", requireNonNull(run.files()),
                                "isNextDay", day.day().equals(run.day().plusDays(1))))
                : day.script("choice-to-close", Map.of("fewRequests", FEW_REQUESTS));
        SqlScript subjects = day.script(
                "subjects", Map.of("choice", choice, "workPerPart", workPerPart, "maxParts", Warehouse.MAX_PARTITIONS));
        DayProgress planned = day.with(FileSet.SUBJECTS, work.unload("subjects", subjects));
        long parts = planned.script("parts")
                .read(warehouse, all -> all.toList().getFirst().number("parts"));
        return planned.cutInto(Math.toIntExact(parts));
    }

    DayProgress sumCounts(DayProgress day) {
        return day.with(FileSet.COUNTS, writeFacts(day, "counts"));
    }

    DayProgress sumUniques(DayProgress day) {
        return day.with(FileSet.UNIQUES, writeFacts(day, "uniques"));
    }

    DayProgress sumLive(DayProgress day) {
        return day.with(FileSet.LIVE, writeFacts(day, "live"));
    }

    /** Settles the current part to its end, or for as long as the turn has time. */
    DayProgress settle(DayProgress day, Turn turn) {
        SqlScript part = day.script("part", Map.of("part", Integer.toString(day.part()), "after", day.after()));
        return part.read(warehouse, facts -> {
            Iterator<List<Facts>> batches = facts.gather(Facts.bySubject(day.day()))
                    .gather(Gatherers.windowFixed(SUBJECTS_AT_ONCE))
                    .iterator();
            while (batches.hasNext()) {
                List<Facts> batch = batches.next();
                // Whoever moved the run on may have removed some of the facts before they were read.
                if (!turn.isCurrent()) {
                    return day;
                }
                Parallel.forEach(batch, SUBJECTS_AT_ONCE, this::settle);
                if (!turn.hasTime()) {
                    return day.settledThrough(batch.getLast().subjectName());
                }
            }
            return day.atNextPart();
        });
    }

    private void settle(Facts facts) {
        switch (facts.treatment()) {
            case BLIND -> rows.replaceBlind(facts.figures());
            case COMPARE -> rows.settle(facts.figures());
            case REPLACE -> rows.replace(facts.figures());
        }
    }

    private String writeFacts(DayProgress day, String script) {
        return work.unloadFacts(day.script(script, Map.of("perSubject", day.script("per-subject"))));
    }
}
