package waypost.system.contract.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.embedded.Backups;
import waypost.embedded.folder.DataFolder;
import waypost.kit.ManualClock;
import waypost.kit.RecordedMetrics;
import waypost.local.LocalSystem;
import waypost.local.runner.Lambda;
import waypost.system.support.BrandClient;
import waypost.system.support.Tally;
import waypost.system.support.Waypost;
import waypost.system.support.release.ReleasedFolder;
import waypost.system.support.release.ReleasedSystem;

/** The release's backups have neither the click stream nor the {@code scratch} table, where its click feed lies. */
@Tag("embedded")
class ReleasedBackupTest {
    private static final Instant NOW = Instant.parse("2025-03-04T10:01:00Z");

    @TempDir
    private Path root;

    @Test
    void theReleasedClickFeedIsInANewBackup() throws IOException {
        DataFolder data = released();

        assertThat(feedOf(restoredFrom(data))).isNotEmpty().isEqualTo(feedOf(data));
    }

    @Test
    void theClickFeedIsMadeAgainAfterTheRestoreOfAReleasedBackup() throws IOException, SQLException {
        DataFolder data = released();
        List<String> feed = feedOf(data);
        Files.delete(data.database("clicks"));
        try (Connection counts = DriverManager.getConnection("jdbc:sqlite:" + data.database("counts"));
                Statement statement = counts.createStatement()) {
            statement.execute("DELETE FROM scratch");
        }

        assertThat(feedOf(restoredFrom(data))).isNotEmpty().isEqualTo(feed);
    }

    private DataFolder released() throws IOException {
        ReleasedFolder.copyTo(root.resolve("data"));
        try (Stream<Path> paths = Files.walk(root.resolve("data"))) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.from(NOW.minusSeconds(60)));
            }
        }
        return new DataFolder(root.resolve("data"));
    }

    private DataFolder restoredFrom(DataFolder data) {
        DataFolder restored = new DataFolder(root.resolve("restored"));
        Backups.write(data, root.resolve("backup.zip"));
        Backups.restore(root.resolve("backup.zip"), restored);
        return restored;
    }

    /** Only the API runs, so that no stored address is called. */
    private static List<String> feedOf(DataFolder data) {
        try (LocalSystem system =
                LocalSystem.onFolder(Waypost.OPTIONS, data.root(), new ManualClock(NOW), new RecordedMetrics())) {
            Stream.of(Lambda.values()).forEach(function -> system.setEnabled(function, function == Lambda.MANAGE));
            return Tally.feed(new BrandClient(system.open().url(), "", ReleasedSystem.key("shop")), "");
        }
    }
}
