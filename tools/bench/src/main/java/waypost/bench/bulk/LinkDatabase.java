package waypost.bench.bulk;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A server's SQLite file of links, read from outside. */
record LinkDatabase(Path file) {
    private static final int COMMIT_ROWS = 5000;
    private static final String LINKS = "FROM links WHERE doc LIKE '%\"jobId\"%'";

    private record Stored(String key, String document) {}

    /** Each write of an item raises its version by one, so the sum counts the writes that took effect. */
    long writes() throws SQLException {
        return number("SELECT (SELECT total(ver) FROM links) + (SELECT total(ver) FROM control)");
    }

    long jobLinks() throws SQLException {
        return number("SELECT count(*) " + LINKS);
    }

    long largestJobLinkBytes() throws SQLException {
        return number("SELECT max(octet_length(pk) + octet_length(doc)) " + LINKS);
    }

    /** Inserts the same items, in the same order, into the same schema under the same settings. Only that is timed. */
    double secondsForBareInserts(Path copy) throws SQLException {
        try (Connection from = open(file);
                Connection to = open(copy);
                Statement reading = from.createStatement()) {
            copySchema(reading, to);
            to.setAutoCommit(false);
            long nanos = 0;
            try (ResultSet items = reading.executeQuery("SELECT pk, doc " + LINKS + " ORDER BY rowid");
                    PreparedStatement insert =
                            to.prepareStatement("INSERT INTO links (pk, sk, doc, ver, fmt) VALUES (?, '-', ?, 1, 1)")) {
                for (List<Stored> batch = take(items); !batch.isEmpty(); batch = take(items)) {
                    long start = System.nanoTime();
                    for (Stored item : batch) {
                        insert.setString(1, item.key());
                        insert.setString(2, item.document());
                        insert.addBatch();
                    }
                    insert.executeBatch();
                    to.commit();
                    nanos += System.nanoTime() - start;
                }
            }
            return nanos / 1e9;
        }
    }

    private static void copySchema(Statement reading, Connection to) throws SQLException {
        try (Statement writing = to.createStatement();
                ResultSet schema = reading.executeQuery(
                        "SELECT sql FROM sqlite_schema WHERE tbl_name = 'links' AND sql IS NOT NULL")) {
            writing.executeUpdate(
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -131072; PRAGMA wal_autocheckpoint = 32768;");
            while (schema.next()) {
                writing.executeUpdate(schema.getString(1));
            }
        }
    }

    private static List<Stored> take(ResultSet items) throws SQLException {
        List<Stored> batch = new ArrayList<>();
        while (batch.size() < COMMIT_ROWS && items.next()) {
            batch.add(new Stored(items.getString(1), items.getString(2)));
        }
        return batch;
    }

    private long number(String sql) throws SQLException {
        try (Connection connection = open(file);
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }

    private static Connection open(Path path) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + path.toUri());
    }
}
