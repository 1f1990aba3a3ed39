package waypost.embedded.sqlite;

import java.nio.file.Path;
import java.sql.SQLException;
import waypost.core.storage.StorageException;

/** Copies a database as it stood at one moment, even while another process writes to it. */
public final class DatabaseCopy {
    private DatabaseCopy() {}

    /** {@code tidying} is SQL to run on the copy. The rows that it deletes cannot be recovered from the copy. */
    public static void take(Path database, Path copy, String tidying) {
        try {
            try (SqliteSession source = new SqliteSession(database)) {
                source.update("VACUUM INTO ?", copy.toString());
            }
            try (SqliteSession target = new SqliteSession(copy)) {
                target.script("PRAGMA secure_delete = ON;" + tidying);
            }
        } catch (SQLException e) {
            throw new StorageException("cannot copy " + database + ": " + e.getMessage(), e);
        }
    }
}
