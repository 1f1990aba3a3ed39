package waypost.cli.sql;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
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
import waypost.cli.client.Exit;
import waypost.cli.client.Failure;
import waypost.cli.command.Session;
import waypost.cli.demo.DemoFolder;
import waypost.cli.terminal.Terminal;
import waypost.core.backend.Settings;
import waypost.core.storage.Bucket;
import waypost.core.storage.ObjectStore;
import waypost.core.storage.StorageException;
import waypost.embedded.duckdb.DuckExports;
import waypost.embedded.duckdb.DuckWarehouse;
import waypost.embedded.folder.DataFolder;
import waypost.embedded.folder.Disk;
import waypost.lambda.Connector;

/** The options that choose where a query runs. */
final class Engine {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder, which may be in use. Default: data, or else the demo's.")
    private @Nullable Path data;

    @Option(
            names = "--workgroup",
            paramLabel = "NAME",
            description = "Run on Athena, in a workgroup such as waypost-analysts.")
    private @Nullable String workGroup;

    @Option(names = "--database", paramLabel = "NAME", description = "The Glue database. Default: waypost.")
    private String database = "waypost";

    void run(Session session, Consumer<Source> work) throws IOException {
        if (workGroup == null) {
            onFolder(session.terminal(), work::accept);
        } else if (data == null) {
            String name = workGroup;
            withDuckDb(null, duck -> {
                try (AthenaSource source = athena(session.environment(), name, new DuckExports(duck))) {
                    work.accept(source);
                }
            });
        } else {
            throw Failure.invalid("Give --workgroup or --data, not both.");
        }
    }

    void onFolder(Terminal terminal, Consumer<FolderSource> work) throws IOException {
        if (workGroup != null) {
            throw Failure.invalid("Only a data folder can be copied.", "On AWS, connect the BI tool to Athena.");
        }
        DataFolder folder = new DataFolder(data == null ? usualFolder(Path.of(""), terminal) : data);
        folder.checkFormat();
        withDuckDb(folder.bucket(Bucket.WAREHOUSE), duck -> work.accept(new FolderSource(duck)));
    }

    /** The folder that {@code serve} makes, or else that of {@code demo}. */
    static Path usualFolder(Path workingFolder, Terminal terminal) {
        Path served = workingFolder.resolve("data");
        Path demo = workingFolder.resolve(DemoFolder.USUAL);
        boolean hasDemo = new DemoFolder(new DataFolder(demo)).isFilled();
        if (Files.exists(served)) {
            if (hasDemo) {
                terminal.note("Reading %s. For the demo, add --data %s.".formatted(served, demo));
            }
            return served;
        }
        if (!hasDemo) {
            throw new Failure(
                    Exit.FAILED,
                    "storage_error",
                    "There is no folder data or demo-data here.",
                    "Add --data DIR with the folder of serve or demo, or --workgroup NAME for Athena.");
        }
        terminal.note("Reading the demo in " + demo + ".");
        return demo;
    }

    /** Without a folder, DuckDB has only the tables that it is given. */
    private static void withDuckDb(@Nullable Path warehouseFolder, Consumer<DuckWarehouse> work) throws IOException {
        // Not the folder's own scratch space, which a server empties as it starts.
        Path scratch = Files.createTempDirectory("waypost-sql-");
        try (DuckWarehouse duck =
                new DuckWarehouse(requireNonNullElse(warehouseFolder, scratch.resolve("empty")), scratch)) {
            work.accept(duck);
        } finally {
            Disk.deleteTree(scratch);
        }
    }

    /** Finds the warehouse bucket from the workgroup, whose results are written to it. */
    private AthenaSource athena(Map<String, String> environment, String name, DuckExports local) {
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
            ObjectStore objects = new AwsBackend(settings, Clock.systemUTC()).objects();
            return new AthenaSource(new AthenaWarehouse(client, objects, settings), objects, local);
        } catch (SdkException e) {
            throw new StorageException("Athena: " + e.getMessage(), e);
        }
    }
}
