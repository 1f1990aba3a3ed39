package waypost.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.backend.Backend;
import waypost.core.json.Json;
import waypost.core.link.Link;
import waypost.core.storage.Bucket;
import waypost.core.storage.Secrets;
import waypost.core.storage.StorageException;
import waypost.core.storage.Tables;
import waypost.core.storage.Write;
import waypost.embedded.EmbeddedBackend;
import waypost.embedded.folder.DataFolder;
import waypost.kit.Interceptor;
import waypost.kit.RecordedMetrics;
import waypost.kit.child.ChildJob;
import waypost.kit.child.ServeProcess;
import waypost.local.FolderPlatform;
import waypost.local.LocalSystem;
import waypost.local.Platform;
import waypost.management.job.JobFiles;
import waypost.system.support.Answer;
import waypost.system.support.ApiClient;
import waypost.system.support.Await;
import waypost.system.support.Uploads;
import waypost.system.support.Waypost;

/** A job outlives a killed process and a failed table, on real storage. */
@Tag("embedded")
class InterruptedJobsTest {
    private static final int ROWS = 60_000;

    @TempDir
    private Path folder;

    @Test
    @Tag("heavy")
    void killingTheProcessLeavesEachRowWithOneLink() throws Exception {
        Path data = folder.resolve("data");
        Random random = new Random(4);
        ChildJob job;
        try (ServeProcess server = new ServeProcess(data)) {
            job = ChildJob.start(server, ChildJob.customers(folder.resolve("in.csv"), ROWS));
            server.kill();
        }
        // Three kills in all: after five failed deliveries a step would become a dead letter.
        for (long rowsDone : random.longs(2, 1, ROWS / 2).sorted().toArray()) {
            try (ServeProcess server = new ServeProcess(data)) {
                JsonNode view = job.await(server, seen -> seen.path("processed").asLong() >= rowsDone);
                server.kill();
                assertThat(view.path("state").asText()).isEqualTo("running");
            }
        }
        try (ServeProcess server = new ServeProcess(data);
                Stream<String> urls = ChildJob.shortUrls(job.download(server, folder.resolve("out.csv")))) {
            assertStoredLinksAre(urls.toList(), ROWS, data);
        }
    }

    @Test
    void whileTheTableIsDownCreatesAreToldToRetryAndTheJobWaits() throws Exception {
        AtomicBoolean armed = new AtomicBoolean(true);
        AtomicBoolean down = new AtomicBoolean();
        Path data = folder.resolve("data");
        try (LocalSystem system = new LocalSystem(
                        Waypost.OPTIONS,
                        settings -> failingInMidChunk(
                                new FolderPlatform(
                                        new EmbeddedBackend(data, settings, Clock.systemUTC(), new RecordedMetrics())),
                                armed,
                                down))
                .open()) {
            ApiClient anonymous = new ApiClient(system.url(), Map.of());
            String operatorKey = system.platform()
                    .host()
                    .secrets()
                    .get(Secrets.Name.OPERATOR_KEY)
                    .orElseThrow();
            ApiClient brand = anonymous.with(
                    "authorization",
                    "Bearer "
                            + anonymous
                                    .with("authorization", "Bearer " + operatorKey)
                                    .post("/v1/admin/brands", Map.of("name", "Shop", "destinationHosts", List.of("*")))
                                    .text("apiKey"));
            Uploads uploads = new Uploads(brand, anonymous);
            String id = brand.post(uploads.campaign() + "/jobs", "{}").text("id");
            String job = "/v1/jobs/" + id;
            // A platform of a test's own serves no signed addresses.
            system.platform()
                    .host()
                    .objects()
                    .put(
                            Bucket.FILES,
                            JobFiles.upload(id),
                            Uploads.customers(100).getBytes(UTF_8));
            brand.post(job + "/start").expect(200);

            Await.until(down::get, isDown -> isDown);
            Answer refused = brand.post("/v1/links", Map.of("destination", "https://shop.example/"));
            down.set(false);

            assertThat(refused.expect(503).header("retry-after")).matches("[1-9]\\d*");
            assertThat(uploads.awaitEnd(job).text("state")).isEqualTo("done");
            String result =
                    Files.readString(new DataFolder(data).bucket(Bucket.FILES).resolve("jobs/" + id + "/result.csv"));
            assertStoredLinksAre(Uploads.column(result, "short_url"), 100, data);
        }
    }

    /** The table has exactly the result's links, each with its own row's customer. */
    private static void assertStoredLinksAre(List<String> shortUrls, int rows, Path data) throws Exception {
        Map<String, String> customers = new HashMap<>();
        try (Connection database =
                        DriverManager.getConnection("jdbc:sqlite:" + new DataFolder(data).database("links"));
                Statement query = database.createStatement();
                ResultSet stored = query.executeQuery("SELECT doc FROM links WHERE pk LIKE 'link#%'")) {
            while (stored.next()) {
                Link link = Json.read(stored.getString(1), Link.class);
                customers.put(link.key().code().text(), link.settings().values().get("customer_id"));
            }
        }
        assertThat(customers.size()).isEqualTo(rows);
        assertThat(shortUrls.stream()
                        .map(url -> customers.get(url.substring(url.lastIndexOf('/') + 1)))
                        .toList())
                .isEqualTo(IntStream.range(0, rows).mapToObj(row -> "C" + row).toList());
    }

    /** The first batch of links is half written, and then every function's tables are down. */
    private static Platform failingInMidChunk(Platform real, AtomicBoolean armed, AtomicBoolean down) {
        Tables tables = real.host().tables();
        Tables failing = overriding(Tables.class, tables, (method, arguments) -> {
            if (method.equals("writeEach")
                    && arguments[0] instanceof List<?> writes
                    && writes.size() == 100
                    && armed.getAndSet(false)) {
                writes.subList(0, 50).forEach(write -> tables.write((Write) write));
                down.set(true);
            }
            if (down.get()) {
                throw new StorageException("the table is down");
            }
            return null;
        });
        Backend backend = Interceptor.withTables(real.host(), failing);
        return overriding(Platform.class, real, (method, _) -> method.equals("backend") ? backend : null);
    }

    /** The real object, except where the override gives something. */
    private static <T> T overriding(Class<T> type, T real, BiFunction<String, Object[], Object> override) {
        return Interceptor.wrap(type, real, (method, arguments, call) -> {
            Object instead = override.apply(method, arguments);
            return instead != null ? instead : call.get();
        });
    }
}
