package waypost.embedded.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import waypost.core.storage.ClickStream;

/** A click stream of one shard. Each append is one row, so a busy edge pays per batch and not per line. */
public final class SqliteClickStream implements ClickStream, AutoCloseable {
    /** As on Kinesis, a read ends at about this size, since viewers decide how long lines are. */
    public static final int MAX_READ_BYTES = 10 * 1024 * 1024;

    private static final List<String> SHARDS = List.of("shardId-000000000000");
    private static final long SEQUENCES_PER_MILLI = 1_000_000;
    private static final int SWEEP_BATCH = 500;

    /** Lines hold visitors' addresses, so deleted ones are overwritten. */
    private static final String SCHEMA = """
            PRAGMA secure_delete = ON;
            CREATE TABLE IF NOT EXISTS batches (
                last INTEGER PRIMARY KEY, size INTEGER NOT NULL, arrived INTEGER NOT NULL, lines BLOB NOT NULL);
            CREATE INDEX IF NOT EXISTS batches_by_arrival ON batches (arrived);
            """;

    private final Database database;
    private final Clock clock;

    public SqliteClickStream(Path file, Clock clock) {
        this.database = new Database(file, SCHEMA);
        this.clock = clock;
    }

    @Override
    public void append(List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        byte[] packed = pack(lines);
        database.write(session -> {
            // Each row of counts stores the last sequence number that it counted, and ignores lower ones. Numbers
            // follow the clock, so they still rise after the stream has emptied, or was left out of a backup.
            long now = clock.millis();
            long before = Math.max(session.number("SELECT max(last) FROM batches"), now * SEQUENCES_PER_MILLI);
            return session.update(
                    "INSERT INTO batches VALUES (?, ?, ?, ?)", before + lines.size(), lines.size(), now, packed);
        });
    }

    @Override
    public List<String> shards() {
        return SHARDS;
    }

    @Override
    public List<Entry> read(String shard, @Nullable String after, int max) {
        long lastRead = after == null ? 0 : Long.parseLong(after);
        List<Entry> entries = new ArrayList<>();
        AtomicLong bytes = new AtomicLong();
        BooleanSupplier hasRoom = () -> entries.size() < max && bytes.get() < MAX_READ_BYTES;
        SqliteSession.RowVisitor unpack = row -> {
            long sequence = row.getLong(1) - row.getLong(2);
            Instant arrivedAt = Instant.ofEpochMilli(row.getLong(3));
            ByteBuffer packed = ByteBuffer.wrap(row.getBytes(4));
            while (packed.hasRemaining() && hasRoom.getAsBoolean()) {
                byte[] line = new byte[packed.getInt()];
                packed.get(line);
                if (++sequence > lastRead) {
                    bytes.addAndGet(line.length);
                    entries.add(new Entry(Long.toString(sequence), arrivedAt, new String(line, UTF_8)));
                }
            }
            return hasRoom.getAsBoolean();
        };
        database.read(session -> session.scan("SELECT * FROM batches WHERE last > ? ORDER BY last", unpack, lastRead));
        return entries;
    }

    /** Deletes the lines that arrived before a time. */
    public void sweep(Instant oldestKept) {
        String sql = "DELETE FROM batches WHERE last IN (SELECT last FROM batches WHERE arrived < ? LIMIT ?)";
        boolean any = false;
        while (database.write(session -> session.update(sql, oldestKept.toEpochMilli(), SWEEP_BATCH)) > 0) {
            any = true;
        }
        if (any) {
            database.truncateLog();
        }
    }

    /** Each line as its length and its UTF-8. */
    private static byte[] pack(List<String> lines) {
        List<byte[]> encoded = lines.stream().map(line -> line.getBytes(UTF_8)).toList();
        ByteBuffer packed = ByteBuffer.allocate(
                encoded.stream().mapToInt(line -> Integer.BYTES + line.length).sum());
        encoded.forEach(line -> packed.putInt(line.length).put(line));
        return packed.array();
    }

    @Override
    public void close() {
        database.close();
    }
}
