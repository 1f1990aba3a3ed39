package waypost.kit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;

/** The queues in memory, with delay, redelivery and dead letters. */
public final class MemoryQueues implements Queues {
    private record Waiting(QueueName queue, Message message, Instant visibleAt) {}

    private final Map<String, Waiting> waiting = new LinkedHashMap<>();
    private final List<QueueName> dead = new ArrayList<>();
    private final Clock clock;
    private long sent;

    public MemoryQueues(Clock clock) {
        this.clock = clock;
    }

    /** The bodies that are not yet acknowledged or dead, hidden ones included. */
    public synchronized List<String> pending(QueueName queue) {
        return waiting.values().stream()
                .filter(w -> w.queue() == queue)
                .map(w -> w.message().body())
                .toList();
    }

    @Override
    public synchronized void send(QueueName queue, List<String> bodies, Duration delay) {
        for (String body : bodies) {
            String id = Long.toString(++sent);
            hide(queue, new Message(id, id, body, 0), delay);
        }
    }

    @Override
    public synchronized List<Message> receive(QueueName queue, int max, Duration hiddenFor) {
        List<Message> received = new ArrayList<>();
        for (Waiting next : List.copyOf(waiting.values())) {
            Message old = next.message();
            if (received.size() == max
                    || next.queue() != queue
                    || next.visibleAt().isAfter(clock.instant())) {
                continue;
            }
            if (old.receiveCount() == QueueName.MAX_RECEIVES) {
                waiting.remove(old.id());
                dead.add(queue);
            } else {
                received.add(new Message(old.id(), old.receipt(), old.body(), old.receiveCount() + 1));
                hide(queue, received.getLast(), hiddenFor);
            }
        }
        return received;
    }

    @Override
    public synchronized void release(QueueName queue, Message message, Duration delay) {
        if (waiting.containsKey(message.id())) {
            hide(queue, message, delay);
        }
    }

    @Override
    public synchronized void acknowledge(QueueName queue, Message message) {
        waiting.remove(message.id());
    }

    @Override
    public synchronized long deadLetters(QueueName queue) {
        return Collections.frequency(dead, queue);
    }

    private void hide(QueueName queue, Message message, Duration duration) {
        waiting.put(message.id(), new Waiting(queue, message, clock.instant().plus(duration)));
    }
}
