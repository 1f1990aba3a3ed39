package waypost.system.support.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import waypost.core.storage.StorageException;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.JdbcRows;
import waypost.kit.Loopback;

/** Athena's engine as a child process, on loopback, with nothing but a Hive connector over local files. */
public final class Trino implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);

    private final Process process;
    private final String url;
    private final Path log;

    /** {@code prefix} is where conda-forge's {@code trino-server} is installed, with its own JDK. */
    public Trino(Path prefix, Path folder) throws IOException, InterruptedException {
        int port = Loopback.freePort();
        Path server = prefix.resolve("opt/trino-server");
        Files.createSymbolicLink(
                Files.createDirectories(folder.resolve("plugin")).resolve("hive"), server.resolve("plugin/hive"));
        Files.writeString(
                Files.createDirectories(folder.resolve("etc/catalog")).resolve("hive.properties"),
                """
                connector.name=hive
                hive.metastore=file
                hive.metastore.catalog.dir=file://%s
                hive.security=allow-all
                hive.partition-projection-enabled=true
                hive.ignore-absent-partitions=true
                hive.recursive-directories=true
                """.formatted(folder.resolve("metastore")));
        Files.writeString(folder.resolve("etc/config.properties"), """
                node.environment=test
                node.bind-ip=127.0.0.1
                node.internal-address=127.0.0.1
                coordinator=true
                http-server.http.port=%d
                http-server.log.enabled=false
                discovery.uri=http://127.0.0.1:%<d
                """.formatted(port));
        log = folder.resolve("trino.log");
        url = "jdbc:trino://127.0.0.1:" + port + "/hive/waypost?user=test&timezone=UTC";
        ProcessBuilder builder = new ProcessBuilder(
                prefix.resolve("lib/jvm/bin/java").toString(),
                "-Xmx2g",
                "-XX:+UseG1GC",
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=UTC",
                "-Djdk.attach.allowAttachSelf=true",
                "-Dconfig=etc/config.properties",
                "-cp",
                server.resolve("lib") + "/*",
                "io.trino.server.TrinoServer");
        process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        awaitStart();
    }

    public Warehouse.Rows query(String sql, List<String> parameters) {
        try {
            Connection connection = DriverManager.getConnection(url);
            PreparedStatement statement = connection.prepareStatement(sql);
            for (int i = 0; i < parameters.size(); i++) {
                statement.setString(i + 1, parameters.get(i));
            }
            return new JdbcRows(connection, statement.executeQuery());
        } catch (SQLException e) {
            throw new StorageException("Trino: " + e.getMessage() + "\n" + sql, e);
        }
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void awaitStart() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!Files.readString(log).contains("SERVER STARTED")) {
            if (process.waitFor(500, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                close();
                throw new IllegalStateException("Trino did not start:\n" + Files.readString(log));
            }
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
