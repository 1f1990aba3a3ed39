package waypost.housekeeping.close;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import waypost.clicks.count.SealedDays;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.DayRepository;
import waypost.clicks.warehouse.Meter;
import waypost.clicks.warehouse.Reconciliation;
import waypost.core.backend.Metrics;
import waypost.core.json.Json;
import waypost.core.storage.Item;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;
import waypost.core.storage.Stored;
import waypost.core.storage.Tables;
import waypost.core.storage.Task;
import waypost.core.storage.Write;

/**
 * Takes a run through its steps. Each can be repeated and interrupted anywhere; the run moves on by a conditional
 * write, so a task that comes late or twice finds its step done.
 */
public final class DailyClose {
    private static final Logger LOG = LoggerFactory.getLogger(DailyClose.class);

    /** Parts are started in waves a minute apart, to stay within Athena's quota of queries at one time. */
    private static final int PARTS_PER_WAVE = 20;

    private static final int MAX_FAILURE_LENGTH = 500;

    /** {@code part} matters only to {@link CloseRun.Step#SETTLE}. */
    public record StepTask(
            @JsonProperty("runId") String runId,
            @JsonProperty("step") CloseRun.Step step,
            @JsonProperty("part") int part)
            implements Stored {
        public static final String TASK = "close-step";
    }

    private final DayLog log;
    private final CloseParts parts;
    private final DayRepository days;
    private final SealedDays sealedDays;
    private final Meter meter;
    private final Tables tables;
    private final Queues queues;
    private final Metrics metrics;
    private final Clock clock;

    public DailyClose(
            DayLog log,
            CloseParts parts,
            DayRepository days,
            SealedDays sealedDays,
            Meter meter,
            Tables tables,
            Queues queues,
            Metrics metrics,
            Clock clock) {
        this.log = log;
        this.parts = parts;
        this.days = days;
        this.sealedDays = sealedDays;
        this.meter = meter;
        this.tables = tables;
        this.queues = queues;
        this.metrics = metrics;
        this.clock = clock;
    }

    public void perform(StepTask task) {
        Optional<Item> stored = storedRunAt(task);
        if (stored.isEmpty()) {
            return;
        }
        CloseRun run = stored.get().read(CloseRun.class);
        try {
            step(run, task.part()).ifPresent(next -> advance(task, next));
        } catch (RuntimeException e) {
            String reason = String.valueOf(e.getMessage());
            days.change(
                    run.day(),
                    day -> day.asFailing(reason.substring(0, Math.min(reason.length(), MAX_FAILURE_LENGTH))));
            throw e;
        }
    }

    /** Stores the run, unless another task has changed it, and sends the tasks of its step. */
    void moveTo(Item stored, CloseRun run) {
        tables.write(Write.after(stored.version(), Item.of(CloseRun.KEY, run)));
        sendIfStored(run);
    }

    /** Sends the run's next tasks if it is the stored one. It reads to find out, since a write can fail against its own earlier attempt. */
    void sendIfStored(CloseRun run) {
        if (tables.get(CloseRun.KEY)
                .filter(item -> item.read(CloseRun.class).equals(run))
                .isEmpty()) {
            return;
        }
        // With no part left, any one of them finds that out and moves the run on.
        List<Integer> waiting = run.step() == CloseRun.Step.SETTLE ? parts.waiting(run) : List.of();
        List<Integer> numbers = waiting.isEmpty() ? List.of(0) : waiting;
        for (int from = 0; from < numbers.size(); from += PARTS_PER_WAVE) {
            queues.send(
                    QueueName.TASKS,
                    numbers.subList(from, Math.min(from + PARTS_PER_WAVE, numbers.size())).stream()
                            .map(part -> Json.write(Task.of(StepTask.TASK, new StepTask(run.id(), run.step(), part))))
                            .toList(),
                    Duration.ofMinutes(Math.min(from / PARTS_PER_WAVE, Queues.MAX_DELAY.toMinutes())));
        }
    }

    /** Gives the run at its next step, if it has come that far. */
    private Optional<CloseRun> step(CloseRun run, int part) {
        return switch (run.step()) {
            case CLASSIFY -> {
                sealedDays.seal(run.day());
                if (log.isEmpty(run.day())) {
                    yield Optional.of(run.at(CloseRun.Step.FINISH, now()));
                }
                log.classify(run.day());
                yield Optional.of(run.at(CloseRun.Step.WRITE, now()));
            }
            case WRITE -> Optional.of(run.withFiles(log.write(run.day())).at(CloseRun.Step.PLAN, now()));
            case PLAN -> {
                log.publish(run.day(), requireNonNull(run.files()));
                parts.plan(run);
                yield Optional.of(run.at(CloseRun.Step.SETTLE, now()));
            }
            case SETTLE -> {
                parts.settle(run, part);
                yield parts.waiting(run).isEmpty()
                        ? Optional.of(run.at(CloseRun.Step.FINISH, now()))
                        : Optional.empty();
            }
            case FINISH -> {
                finish(run);
                yield Optional.empty();
            }
        };
    }

    /** Reads the run again, since the schedule may have touched it while the step ran. */
    private void advance(StepTask done, CloseRun next) {
        storedRunAt(done).ifPresent(stored -> moveTo(stored, next));
    }

    private Optional<Item> storedRunAt(StepTask task) {
        return tables.get(CloseRun.KEY).filter(item -> {
            CloseRun run = item.read(CloseRun.class);
            return run.id().equals(task.runId()) && run.step() == task.step();
        });
    }

    private void finish(CloseRun run) {
        Totals totals = run.files() == null ? Totals.NONE : log.totals(run.day(), run.files());
        Reconciliation report = totals.reconcile(parts.liveClicks(run), log.rulesVersion());
        meter.record(run.day(), run.revision(), run.stepAt(), totals.byBrand());
        sealedDays.markClosed(run.day());
        if (run.files() != null) {
            log.dropAllBut(run.day(), run.files());
        }
        // An early close lacks much of the standard log, and a recount is meant to differ.
        DayRecord before = days.get(run.day());
        if (!before.wasClosedWhenDue() && !run.startedAt().isBefore(before.dueAt())) {
            metrics.gauge("LostClicksPercent", report.lostPercent());
            metrics.gauge("ClickDriftPercent", report.driftPercent());
        }
        // The write's condition on the day keeps a repeat of this step from deleting a later run.
        days.change(
                run.day(),
                day -> day.asClosed(
                        new DayRecord.Closed(run.revision(), run.startedAt(), now(), run.logVersion(), report)),
                write -> storedRunAt(new StepTask(run.id(), run.step(), 0)).isEmpty()
                        || tables.transact(List.of(write, new Write.Delete(CloseRun.KEY))));
        LOG.info("Closed {} at revision {}: {}", run.day(), run.revision(), report);
    }

    private Instant now() {
        return clock.instant();
    }
}
