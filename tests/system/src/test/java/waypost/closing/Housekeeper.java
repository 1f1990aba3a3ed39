package waypost.closing;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import waypost.housekeeping.close.BotRules;
import waypost.housekeeping.close.CloseTasks;
import waypost.housekeeping.snapshots.SnapshotTasks;
import waypost.json.Json;
import waypost.office.Office;
import waypost.simulation.CrashingHome;
import waypost.storage.QueueName;
import waypost.storage.Queues;
import waypost.task.Task;
import waypost.warehouse.DayRecord;
import waypost.warehouse.DayRecords;

/** Stands in for the schedule and the task queue. Given the means, it crashes tasks, repeats them and loses them. */
final class Housekeeper {
    private final WarehouseHome home;
    private final CrashingHome crashing;
    private final Random random;
    private final double faults;
    private final Map<String, Consumer<Task>> runners = new HashMap<>();
    private final List<Task> delivered = new ArrayList<>();

    Housekeeper(WarehouseHome home, BotRules rules) {
        this(home, rules, 0, 0);
    }

    /** {@code faults} is the chance of each kind of fault, for each task. */
    Housekeeper(WarehouseHome home, BotRules rules, long seed, double faults) {
        this.home = home;
        this.random = new Random(seed);
        this.crashing = new CrashingHome(home, new Random(seed));
        this.faults = faults;
        Office office = Office.open(faults > 0 ? crashing : home);
        runners.putAll(CloseTasks.of(office, rules));
        runners.putAll(SnapshotTasks.of(office));
    }

    /** Lets ticks come until one finds nothing to do. */
    void closeDays() {
        for (int ticks = 0; ticks < 200; ticks++) {
            home.clock.advance(Duration.ofMinutes(36));
            if (run(DayRecords.CLOSE_TASK) == 0
                    && new DayRecords(home.tables)
                            .all().values().stream().noneMatch(day -> day.isClosing() || day.queued())) {
                return;
            }
        }
        throw new AssertionError("the close never ends");
    }

    void recount(LocalDate day) {
        new DayRecords(home.tables).change(day, DayRecord::asQueued);
        closeDays();
    }

    /** Runs a scheduled task and all that follows from it, and says how many tasks followed. */
    int run(String type) {
        deliver(Task.of(type, Map.of()));
        int followed = 0;
        for (List<Queues.Message> batch = receive(); !batch.isEmpty(); batch = receive()) {
            Collections.shuffle(batch, random);
            for (Queues.Message message : batch) {
                home.queues.acknowledge(QueueName.TASKS, message);
                followed++;
                Task task = Json.read(message.body(), Task.class);
                delivered.add(task);
                if (random.nextDouble() >= faults / 3) {
                    deliver(task);
                }
                if (random.nextDouble() < faults) {
                    deliver(delivered.get(random.nextInt(delivered.size())));
                }
            }
        }
        return followed;
    }

    int crashes() {
        return crashing.crashes();
    }

    private List<Queues.Message> receive() {
        return new ArrayList<>(home.queues.receive(QueueName.TASKS, 10, Duration.ofMinutes(15)));
    }

    private void deliver(Task task) {
        boolean done = false;
        while (!done) {
            long writes = random.nextDouble() < faults ? random.nextInt(random.nextBoolean() ? 4 : 40) : Long.MAX_VALUE;
            done = crashing.survives(writes, () -> runners.get(task.type()).accept(task));
        }
    }
}
