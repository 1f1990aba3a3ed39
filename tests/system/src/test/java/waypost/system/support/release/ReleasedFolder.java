package waypost.system.support.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the data folder that the release wrote, without changing it and without any of Waypost's own code. */
public final class ReleasedFolder {
    private static final Path ROOT = ReleasedFiles.RELEASED.resolve("format-1/data");
    private static final Map<String, String> DATABASE_OF_TABLE =
            Map.of("links", "links", "control", "links", "counts", "counts", "scratch", "counts");

    /** {@code attributes} has each column that is not null, as text or as a number. */
    public record StoredItem(String table, Map<String, Object> attributes) {
        public String text(String attribute) {
            return attributes.get(attribute).toString();
        }
    }

    public record StoredObject(String bucket, String key, Path file) {}

    public record WaitingMessage(String queue, String body) {}

    private ReleasedFolder() {}

    public static void copyTo(Path folder) throws IOException {
        for (Path file : files(ROOT)) {
            Path copy = folder.resolve(ROOT.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    public static String secret(String name) throws IOException {
        return Files.readString(ROOT.resolve("secrets").resolve(name)).strip();
    }

    public static List<StoredItem> items() {
        return DATABASE_OF_TABLE.keySet().stream()
                .flatMap(table -> select(DATABASE_OF_TABLE.get(table), "SELECT * FROM " + table).stream()
                        .map(row -> new StoredItem(table, row)))
                .toList();
    }

    public static List<StoredObject> objects() throws IOException {
        Path buckets = ROOT.resolve("objects");
        return files(buckets).stream()
                .map(file -> {
                    String[] bucketAndKey = buckets.relativize(file).toString().split("/", 2);
                    return new StoredObject(bucketAndKey[0], bucketAndKey[1], file);
                })
                .toList();
    }

    public static List<WaitingMessage> messages() {
        return select("queues", "SELECT queue, body FROM messages ORDER BY id").stream()
                .map(row -> new WaitingMessage((String) row.get("queue"), (String) row.get("body")))
                .toList();
    }

    /** The lines of the click stream that the rollup has yet to read. A row holds each line after its length. */
    public static List<String> uncountedLines() {
        Object counted = select("counts", "SELECT doc ->> 'sequenceNumber' AS n FROM counts WHERE pk = 'reader#rollup'")
                .getFirst()
                .get("n");
        List<String> lines = new ArrayList<>();
        for (Map<String, Object> row : select("clicks", "SELECT lines FROM batches WHERE last > " + counted)) {
            ByteBuffer packed = ByteBuffer.wrap((byte[]) row.get("lines"));
            while (packed.hasRemaining()) {
                byte[] line = new byte[packed.getInt()];
                packed.get(line);
                lines.add(new String(line, UTF_8));
            }
        }
        return lines;
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }

    private static List<Map<String, Object>> select(String database, String sql) {
        String url =
                "jdbc:sqlite:" + ROOT.resolve("databases/" + database + ".db").toUri() + "?immutable=1";
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<Map<String, Object>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, Object> row = new HashMap<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    if (result.getObject(column) != null) {
                        row.put(result.getMetaData().getColumnName(column), result.getObject(column));
                    }
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException("cannot read " + url, e);
        }
    }
}
