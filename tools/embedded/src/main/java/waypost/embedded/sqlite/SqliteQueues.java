package waypost.embedded.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import waypost.core.storage.QueueName;
import waypost.core.storage.Queues;

/** The queues in one file. Messages come in the order in which they fall due. */
public final class SqliteQueues implements Queues, AutoCloseable {
    private static final int MAX_BATCH = 10;
    private static final Duration DEAD_LETTER_LIFETIME = Duration.ofDays(14);
    private static final String SCHEMA = """
            CREATE TABLE IF NOT EXISTS messages (
                id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT NOT NULL, body TEXT NOT NULL, due INTEGER NOT NULL,
                receives INTEGER NOT NULL DEFAULT 0, state TEXT NOT NULL DEFAULT 'waiting');
            CREATE INDEX IF NOT EXISTS messages_by_due ON messages (queue, due) WHERE state != 'dead';
            """;
    private static final String DUE =
            "SELECT id, body, receives FROM messages WHERE queue = ? AND due <= ? AND state != 'dead' ORDER BY due LIMIT ?";
    private static final String MOVE = "UPDATE messages SET state = ?, due = ?, receives = ? WHERE id = ?";

    private final Database database;
    private final Clock clock;

    public SqliteQueues(Path file, Clock clock) {
        this.database = new Database(file, SCHEMA);
        this.clock = clock;
        // Only one process uses the folder, so messages still in flight belong to one that died. They are due at once.
        database.write(
                session -> session.update("UPDATE messages SET state = 'waiting', due = 0 WHERE state = 'held'"));
    }

    @Override
    public void send(QueueName queue, List<String> bodies, Duration delay) {
        if (delay.isNegative() || delay.compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException("a message's delay is at most 15 minutes");
        }
        if (bodies.stream().anyMatch(body -> body.isEmpty() || body.getBytes(UTF_8).length > MAX_MESSAGE_BYTES)) {
            throw new IllegalArgumentException("a message holds 1 byte to 256 KB");
        }
        database.write(session -> {
            for (String body : bodies) {
                session.update(
                        "INSERT INTO messages (queue, body, due) VALUES (?, ?, ?)", storedName(queue), body, in(delay));
            }
            return bodies.size();
        });
    }

    @Override
    public List<Message> receive(QueueName queue, int max, Duration hiddenFor) {
        if (max < 1 || max > MAX_BATCH) {
            throw new IllegalArgumentException("a call receives 1 to 10 messages");
        }
        if (database.read(session -> due(session, queue, 1)).isEmpty()) {
            return List.of();
        }
        return database.write(session -> {
            String bury =
                    "UPDATE messages SET state = 'dead' WHERE queue = ? AND due <= ? AND state != 'dead' AND receives >= ?";
            session.update(bury, storedName(queue), clock.millis(), QueueName.MAX_RECEIVES);
            List<Message> received = due(session, queue, max);
            for (Message message : received) {
                session.update(MOVE, "held", in(hiddenFor), message.receiveCount(), message.id());
            }
            return received;
        });
    }

    @Override
    public void release(QueueName queue, Message message, Duration delay) {
        // A receipt is void once its message has been delivered again.
        String sql = "UPDATE messages SET state = 'waiting', due = ? WHERE id = ? AND receives = ? AND state != 'dead'";
        database.write(session -> session.update(sql, in(delay), message.id(), message.receiveCount()));
    }

    @Override
    public void acknowledge(QueueName queue, Message message) {
        database.write(session -> session.update("DELETE FROM messages WHERE id = ?", message.id()));
    }

    @Override
    public long deadLetters(QueueName queue) {
        String sql = "SELECT count(*) FROM messages WHERE queue = ? AND state = 'dead'";
        return database.read(session -> session.number(sql, storedName(queue)));
    }

    /** Deletes the dead letters that SQS would no longer keep. */
    public void sweep() {
        String sql = "DELETE FROM messages WHERE state = 'dead' AND due < ?";
        database.write(session -> session.update(sql, in(DEAD_LETTER_LIFETIME.negated())));
    }

    private List<Message> due(SqliteSession session, QueueName queue, int max) throws SQLException {
        List<Message> due = new ArrayList<>();
        SqliteSession.RowVisitor collect =
                row -> due.add(new Message(row.getString(1), row.getString(1), row.getString(2), row.getInt(3) + 1));
        session.scan(DUE, collect, storedName(queue), clock.millis(), max);
        return due;
    }

    private long in(Duration duration) {
        return clock.millis() + duration.toMillis();
    }

    @Override
    public void close() {
        database.close();
    }

    private static String storedName(QueueName queue) {
        return switch (queue) {
            case JOBS -> "JOBS";
            case TASKS -> "TASKS";
            case LOG_FILES -> "LOG_FILES";
        };
    }
}
