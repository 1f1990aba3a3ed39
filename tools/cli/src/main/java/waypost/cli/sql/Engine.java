package waypost.cli.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.athena.model.ResultConfiguration;
import waypost.aws.AthenaWarehouse;
import waypost.aws.AwsBackend;
import waypost.cli.client.Failure;
import waypost.core.backend.Settings;
import waypost.core.storage.Bucket;
import waypost.core.storage.StorageException;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.DuckWarehouse;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.folder.Disk;
import waypost.lambda.Connector;

/** The options that choose where a query runs. */
final class Engine {
    @Option(names = "--data", paramLabel = "DIR", description = "The data folder, which may be in use. Default: data.")
    private @Nullable Path data;

    @Option(
            names = "--workgroup",
            paramLabel = "NAME",
            description = "Run on Athena, in a workgroup such as waypost-analysts.")
    private @Nullable String workGroup;

    @Option(names = "--database", paramLabel = "NAME", description = "The Glue database. Default: waypost.")
    private String database = "waypost";

    void run(Map<String, String> environment, String sql, Consumer<Warehouse.Rows> reader) throws IOException {
        if (workGroup == null) {
            onFolder(new DataFolder(data == null ? Path.of("data") : data), warehouse -> read(warehouse, sql, reader));
        } else if (data == null) {
            read(athena(environment, workGroup), sql, reader);
        } else {
            throw Failure.invalid("Give --workgroup or --data, not both.");
        }
    }

    private static void read(Warehouse warehouse, String sql, Consumer<Warehouse.Rows> reader) {
        try (Warehouse.Rows rows = warehouse.query(sql, List.of())) {
            reader.accept(rows);
        }
    }

    private static void onFolder(DataFolder folder, Consumer<Warehouse> work) throws IOException {
        folder.checkFormat();
        // Not the folder's own scratch space, which a server empties as it starts.
        Path scratch = Files.createTempDirectory("waypost-sql-");
        try (DuckWarehouse warehouse = new DuckWarehouse(folder.bucket(Bucket.WAREHOUSE), scratch)) {
            work.accept(warehouse);
        } finally {
            Disk.deleteTree(scratch);
        }
    }

    /** Finds the warehouse bucket from the workgroup, whose results are written to it. */
    private Warehouse athena(Map<String, String> environment, String name) {
        try {
            AthenaClient client = new Connector(new Settings(environment)).connect(AthenaClient.builder());
            String bucket = Optional.ofNullable(client.getWorkGroup(request -> request.workGroup(name))
                            .workGroup()
                            .configuration()
                            .resultConfiguration())
                    .map(ResultConfiguration::outputLocation)
                    .map(location -> location.split("/")[2])
                    .orElseThrow(() -> Failure.invalid(
                            "This workgroup has no result location.", "Use the one that the stack made for analysts."));
            Map<String, String> variables = new HashMap<>(environment);
            variables.putAll(Map.of("ATHENA_WORKGROUP", name, "ATHENA_DATABASE", database, "WAREHOUSE_BUCKET", bucket));
            Settings settings = new Settings(variables);
            return new AthenaWarehouse(client, new AwsBackend(settings, Clock.systemUTC()).objects(), settings);
        } catch (SdkException e) {
            throw new StorageException("Athena: " + e.getMessage(), e);
        }
    }
}
