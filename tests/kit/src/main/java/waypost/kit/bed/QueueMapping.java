package waypost.kit.bed;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;

/** Lambda's event source mapping for a queue: one message for each invocation, in a bounded number of environments. */
public final class QueueMapping {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** Keeps the home from giving out a message again while it waits in the fair queue. */
    private static final Duration RETENTION = Duration.ofDays(4);

    /** One environment's handler. It gives false, or throws, for a message that must come back. */
    public interface Handler {
        boolean handle(Queues.Message message);

        /** Lets the bill tell one kind of message from another. */
        default String billedAs(String function, Queues.Message message) {
            return function;
        }
    }

    private final TestBed bed;
    private final QueueName queue;
    private final FunctionConfig function;
    private final int concurrency;
    private final Supplier<Handler> environments;
    private final FairQueue waiting;
    private final Deque<Handler> idle = new ArrayDeque<>();
    private final List<RuntimeException> failures = new ArrayList<>();
    private int busy;

    private QueueMapping(
            TestBed bed, QueueName queue, FunctionConfig function, int concurrency, Supplier<Handler> environments) {
        this.bed = bed;
        this.queue = queue;
        this.function = function;
        this.concurrency = concurrency;
        this.environments = environments;
        this.waiting = new FairQueue(bed.clock());
    }

    /** Delivers messages whenever the bed's simulation runs. Polls that find nothing are not billed. */
    public static QueueMapping start(
            TestBed bed, QueueName queue, FunctionConfig function, int concurrency, Supplier<Handler> environments) {
        QueueMapping mapping = new QueueMapping(bed, queue, function, concurrency, environments);
        bed.simulation().start(() -> {
            while (true) {
                mapping.poll();
                bed.simulation().sleep(POLL_INTERVAL);
            }
        });
        return mapping;
    }

    /** Why each delivery that failed did so. */
    public List<RuntimeException> failures() {
        return List.copyOf(failures);
    }

    private void poll() {
        Queues home = bed.home().queues();
        Stream.generate(() -> home.receive(queue, 10, RETENTION))
                .takeWhile(due -> !due.isEmpty())
                .forEach(due -> due.forEach(waiting::add));
        while (busy < concurrency) {
            Optional<Queues.Message> next = waiting.take();
            if (next.isEmpty()) {
                return;
            }
            Queues.Message message = next.get();
            // Its visibility time-out starts here.
            home.release(queue, message, function.timeout());
            busy++;
            Handler handler = idle.isEmpty() ? environments.get() : idle.pop();
            Instant began = bed.clock().instant();
            bed.simulation().start(() -> {
                deliver(handler, message);
                waiting.finish(message, Duration.between(began, bed.clock().instant()));
                busy--;
                poll();
            });
        }
    }

    private void deliver(Handler handler, Queues.Message message) {
        FunctionConfig billed = function.named(handler.billedAs(function.name(), message));
        Bill.Line request = new Bill.Line(billed.name(), queue.name(), "", Charge.QUEUE_REQUEST);
        bed.bill().add(request, 1);
        try {
            if (bed.invoke(billed, () -> handler.handle(message)).value()) {
                bed.bill().add(request, 1);
                bed.home().queues().acknowledge(queue, message);
            } else {
                failures.add(new IllegalStateException(function.name() + " failed on " + message.body()));
            }
            idle.push(handler);
        } catch (RuntimeException e) {
            failures.add(e);
        }
    }
}
