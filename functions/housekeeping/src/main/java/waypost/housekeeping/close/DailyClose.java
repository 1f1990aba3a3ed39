package waypost.housekeeping.close;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.count.Days;
import waypost.home.Home;
import waypost.json.Json;
import waypost.storage.Item;
import waypost.storage.QueueName;
import waypost.storage.Queues;
import waypost.storage.Write;
import waypost.task.Task;
import waypost.warehouse.DayRecord;
import waypost.warehouse.DayRecords;
import waypost.warehouse.Meter;
import waypost.warehouse.Reconciliation;

/**
 * Takes a run through its steps. Each can be repeated and interrupted anywhere; the run moves on by a conditional
 * write, so a task that comes late or twice finds its step done.
 */
final class DailyClose {
    private static final Logger LOG = LoggerFactory.getLogger(DailyClose.class);

    /** Parts are started in waves a minute apart, to stay within Athena's quota of queries at one time. */
    private static final int PARTS_PER_WAVE = 20;

    private static final int MAX_FAILURE_LENGTH = 500;

    /** {@code part} matters only to {@link Run.Step#SETTLE}. */
    record Work(String runId, Run.Step step, int part) {
        static final String TASK = "close-step";
    }

    private final Home home;
    private final BotRules rules;
    private final DayRecords days;
    private final DayLog log;
    private final Parts parts;

    DailyClose(Home home, BotRules rules) {
        this.rules = rules;
        this.home = home;
        this.days = new DayRecords(home.tables());
        this.log = new DayLog(home, rules);
        this.parts = new Parts(home);
    }

    void perform(Work work) {
        Optional<Item> slot = slotOf(work);
        if (slot.isEmpty()) {
            return;
        }
        Run run = slot.get().read(Run.class);
        try {
            step(run, work.part()).ifPresent(next -> advance(work, next));
        } catch (RuntimeException e) {
            String reason = String.valueOf(e.getMessage());
            days.change(
                    run.day(),
                    day -> day.asFailing(reason.substring(0, Math.min(reason.length(), MAX_FAILURE_LENGTH))));
            throw e;
        }
    }

    /** Stores the run, unless another task has changed it, and sends what it then waits for. */
    void moveTo(Item slot, Run run) {
        home.tables().write(Write.after(slot.version(), Item.of(Run.KEY, run)));
        sendIfStored(run);
    }

    /** Looks rather than trusts a write's outcome, since a write can fail against its own earlier attempt. */
    void sendIfStored(Run run) {
        if (home.tables()
                .get(Run.KEY)
                .filter(item -> item.read(Run.class).equals(run))
                .isEmpty()) {
            return;
        }
        // With no part left, any one of them finds that out and moves the run on.
        List<Integer> waiting = run.step() == Run.Step.SETTLE ? parts.waiting(run) : List.of();
        List<Integer> numbers = waiting.isEmpty() ? List.of(0) : waiting;
        for (int from = 0; from < numbers.size(); from += PARTS_PER_WAVE) {
            home.queues()
                    .send(
                            QueueName.TASKS,
                            numbers.subList(from, Math.min(from + PARTS_PER_WAVE, numbers.size())).stream()
                                    .map(part -> Json.write(Task.of(Work.TASK, new Work(run.id(), run.step(), part))))
                                    .toList(),
                            Duration.ofMinutes(Math.min(from / PARTS_PER_WAVE, Queues.MAX_DELAY.toMinutes())));
        }
    }

    /** Gives the run at its next step, if it has come that far. */
    private Optional<Run> step(Run run, int part) {
        return switch (run.step()) {
            case JUDGE -> {
                new Days(home.tables()).seal(run.day());
                if (log.isEmpty(run.day())) {
                    yield Optional.of(run.at(Run.Step.FINISH, now()));
                }
                log.judge(run.day());
                yield Optional.of(run.at(Run.Step.WRITE, now()));
            }
            case WRITE -> Optional.of(run.withFiles(log.write(run.day())).at(Run.Step.PLAN, now()));
            case PLAN -> {
                log.publish(run.day(), requireNonNull(run.files()));
                parts.plan(run);
                yield Optional.of(run.at(Run.Step.SETTLE, now()));
            }
            case SETTLE -> {
                parts.settle(run, part);
                yield parts.waiting(run).isEmpty() ? Optional.of(run.at(Run.Step.FINISH, now())) : Optional.empty();
            }
            case FINISH -> {
                finish(run);
                yield Optional.empty();
            }
        };
    }

    /** Reads the slot anew, since the schedule may have touched it while the step ran. */
    private void advance(Work done, Run next) {
        slotOf(done).ifPresent(slot -> moveTo(slot, next));
    }

    private Optional<Item> slotOf(Work work) {
        return home.tables().get(Run.KEY).filter(item -> {
            Run run = item.read(Run.class);
            return run.id().equals(work.runId()) && run.step() == work.step();
        });
    }

    private void finish(Run run) {
        Totals totals = run.files() == null ? Totals.NONE : log.totals(run.day(), run.files());
        Reconciliation report = totals.reconcile(parts.liveClicks(run), rules.version());
        new Meter(home.tables(), home.objects()).enter(run.day(), run.revision(), run.stepAt(), totals.byBrand());
        new Days(home.tables()).markClosed(run.day());
        if (run.files() != null) {
            log.dropAllBut(run.day(), run.files());
        }
        // An early close lacks much of the standard log, and a recount is meant to differ.
        DayRecord before = days.get(run.day());
        if (!before.wasClosedWhenDue() && !run.startedAt().isBefore(before.dueAt())) {
            home.metrics().gauge("LostClicksPercent", report.lostPercent());
            home.metrics().gauge("ClickDriftPercent", report.driftPercent());
        }
        // The write's condition on the day keeps a repeat of this step from freeing a later run's slot.
        days.change(
                run.day(),
                day -> day.asClosed(new DayRecord.Closed(run.revision(), run.startedAt(), now(), run.mark(), report)),
                write -> slotOf(new Work(run.id(), run.step(), 0)).isEmpty()
                        || home.tables().transact(List.of(write, new Write.Delete(Run.KEY))));
        LOG.info("Closed {} at revision {}: {}", run.day(), run.revision(), report);
    }

    private Instant now() {
        return home.clock().instant();
    }
}
