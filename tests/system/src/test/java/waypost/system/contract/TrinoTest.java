package waypost.system.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static waypost.system.support.simulation.ClickSimulation.LogFaults.USUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.bulk.export.ClickQueries;
import waypost.clicks.log.ClickLog;
import waypost.clicks.warehouse.DayRecord;
import waypost.clicks.warehouse.DayRepository;
import waypost.core.campaign.Campaign;
import waypost.core.campaign.CampaignSettings;
import waypost.core.campaign.Shares;
import waypost.core.http.Destination;
import waypost.core.json.Json;
import waypost.core.link.Creation;
import waypost.core.link.Link;
import waypost.core.link.LinkKey;
import waypost.core.link.LinkSettings;
import waypost.core.stop.Restrictions;
import waypost.core.storage.Bucket;
import waypost.core.storage.Gzip;
import waypost.core.storage.StorageException;
import waypost.core.storage.TableName;
import waypost.core.storage.Warehouse;
import waypost.housekeeping.close.BotRules;
import waypost.housekeeping.compaction.LogCompaction;
import waypost.kit.SharedData;
import waypost.management.audit.AuditLog;
import waypost.management.job.Manifests;
import waypost.management.link.LinkRow;
import waypost.system.support.release.ReleasedFolder;
import waypost.system.support.simulation.Bursts;
import waypost.system.support.simulation.ClickSimulation;
import waypost.system.support.simulation.Housekeeper;
import waypost.system.support.simulation.LargeBrand;
import waypost.system.support.simulation.RateSimulation;
import waypost.system.support.simulation.ReportSimulation;
import waypost.system.support.simulation.Sent;
import waypost.system.support.simulation.WarehouseBackend;
import waypost.system.support.simulation.World;
import waypost.system.support.warehouse.Glue;
import waypost.system.support.warehouse.LogLines;
import waypost.system.support.warehouse.Trino;

/**
 * Runs all of Waypost's SQL on Trino as well as DuckDB, over the files that the pipeline wrote, with Trino's tables
 * and views made from the template. It needs {@code WAYPOST_TRINO}, which {@code ./verify --all} sets.
 */
@Tag("heavy")
class TrinoTest {
    private static final LocalDate FORMAT_1_DAY = LocalDate.of(2025, 3, 1);
    private static final Path CLOSE_SCRIPTS =
            SharedData.projectRoot().resolve("functions/housekeeping/src/main/resources/waypost/housekeeping/close");

    private final SoftAssertions softly = new SoftAssertions();
    private final List<String> compared = new ArrayList<>();
    private static Trino trino;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        String prefix = System.getenv("WAYPOST_TRINO");
        assumeTrue(prefix != null, "WAYPOST_TRINO names no installation of Trino");
        trino = new Trino(Path.of(prefix), folder);
    }

    @AfterAll
    static void stop() {
        if (trino != null) {
            trino.close();
        }
    }

    @Test
    void ratesAndRemindersEqualTheModelOnBothEngines(@TempDir Path folder) throws Exception {
        // The other test compares the close's SQL.
        try (WarehouseBackend backend =
                new ComparingBackend(folder, sql -> sql.matches("(?s).*\\b(job_manifest|FROM links)\\b.*"))) {
            define(new Glue(), backend.bucket());
            new RateSimulation(backend, 1, 100_000).runAndCheck();
        }
        softly.assertThat(compared)
                .anyMatch(sql -> sql.contains("newcomers"))
                .anyMatch(sql -> sql.contains("reminded"));
        softly.assertAll();
    }

    @Test
    void randomReportsEqualTheModelOnBothEngines(@TempDir Path folder) throws Exception {
        try (WarehouseBackend backend = new ComparingBackend(folder, sql -> sql.contains("GROUPING SETS ((slot)"))) {
            define(new Glue(), backend.bucket());
            new ReportSimulation(backend, 3).runAndCheck(10);
        }
        softly.assertThat(compared)
                .anyMatch(sql -> sql.contains("brand_links"))
                .anyMatch(sql -> sql.contains("map_keys(segments)"));
        softly.assertAll();
    }

    @Test
    void aWordSearchFindsTheSameLinksOnBothEngines(@TempDir Path folder) throws Exception {
        try (WarehouseBackend backend = new ComparingBackend(folder, sql -> sql.contains("AS searched"))) {
            define(new Glue(), backend.bucket());
            new LargeBrand(backend).checkBuriedLinksAreFound();
        }
        softly.assertThat(compared).isNotEmpty();
        softly.assertAll();
    }

    @Test
    void everyQueryGivesTheSameRowsOnBothEngines(@TempDir Path folder) throws Exception {
        Glue glue = new Glue();
        try (WarehouseBackend backend = new ComparingBackend(folder, _ -> true)) {
            define(glue, backend.bucket());
            // The named queries and the open days' projection count back from the real date.
            Instant now = Instant.now();
            fill(backend, now);

            for (Glue.View view : glue.views()) {
                // Which closed days open_log leaves out is up to each engine.
                String where = view.name().equals("open_log") ? " WHERE day NOT IN (SELECT day FROM closed_days)" : "";
                softly.assertThat(backend.sql("SELECT * FROM " + view.name() + where))
                        .as(view.name())
                        .isNotEmpty();
            }
            glue.namedQueries()
                    .forEach((name, sql) ->
                            softly.assertThat(backend.sql(sql)).as(name).isNotEmpty());
            softly.assertThat(backend.sql("SELECT state, tags FROM links WHERE job_id = 'job_import'"))
                    .containsExactly(List.of("deactivated", "[old, print]"));
            softly.assertThat(backend.sql("SELECT link_id, tags, folder FROM brand_links WHERE brand = 'brd_0'"))
                    .isNotEmpty();
            softly.assertThat(backend.sql("SELECT DISTINCT local_date = day AS same FROM clicks"))
                    .as("days of the brands' zones")
                    .hasSize(2);
            softly.assertThat(backend.sql("SELECT DISTINCT is_final FROM clicks"))
                    .hasSize(2);
            ClickQueries exports = new ClickQueries(backend.warehouse());
            for (Warehouse.Rows rows : List.of(
                    exports.clicksOf("brd_0", null, now.minus(Duration.ofDays(9)), now),
                    exports.clicksOf("brd_1", "cmp_1", now.minus(Duration.ofDays(3)), now))) {
                try (rows) {
                    softly.assertThat(rows.stream()).isNotEmpty();
                }
            }
            compactStepByStep(backend, now);
            readOneDayAmongDamagedDays(backend, now);
            softly.assertThat(compared)
                    .as("the close's own SQL")
                    .anyMatch(sql -> sql.contains("bursts"))
                    .anyMatch(sql -> sql.contains("'uniques'"));
            softly.assertThat(CLOSE_SCRIPTS.toFile().listFiles())
                    .as("every script of the close, by its opening comment")
                    .isNotEmpty()
                    .allSatisfy(script -> assertThat(String.join("\n", compared))
                            .contains(Files.readAllLines(script.toPath()).getFirst()));
        }
        softly.assertAll();
    }

    private void define(Glue glue, Path bucket) throws Exception {
        trino.execute("DROP SCHEMA IF EXISTS waypost CASCADE");
        trino.execute("CREATE SCHEMA waypost");
        for (String table : glue.tables(bucket)) {
            trino.execute(table);
        }
        for (Glue.View view : glue.views()) {
            trino.execute("CREATE VIEW " + view.name() + " AS " + view.sql());
            try (Warehouse.Rows columns = trino.query("DESCRIBE " + view.name(), List.of())) {
                softly.assertThat(columns.stream()
                                .map(column -> List.of(
                                        column.get(0),
                                        column.get(1).replace("(3)", "").replace(" ", ""))))
                        .as("the declared columns of %s", view.name())
                        .isEqualTo(view.columns());
            }
        }
    }

    /** Leaves two closed days, of which one was recounted under other rules, and open days after them. */
    private static void fill(WarehouseBackend backend, Instant now) throws IOException {
        LocalDate first = DayRecord.lastDue(now).minusDays(1);
        Instant start = first.atTime(20, 0).toInstant(ZoneOffset.UTC);
        backend.clock.set(start);
        ClickSimulation simulation = new ClickSimulation(backend, 1, 2000);
        simulation.send(1500, start, Duration.between(start, now), USUAL);
        List<Link> links = Bursts.linksOf(simulation.world(), "brd_0", 30);
        simulation.send(Bursts.steady(links, "192.0.2.1", false, start, Duration.ofMillis(100), Sent.Kind.BOT), USUAL);
        for (int friend = 0; friend < 3; friend++) {
            simulation.send(
                    Bursts.steady(
                            links.subList(0, 1), "192.0.2.1" + friend, true, start, Duration.ZERO, Sent.Kind.CLICK),
                    USUAL);
        }
        simulation.deliverStandardLog(USUAL);
        makeRecent(backend, simulation.world(), start);
        importLink(backend, start);
        editLink(backend, links.getFirst(), start);
        addFormat1(backend);

        backend.clock.set(now);
        Housekeeper housekeeper = new Housekeeper(backend, BotRules.CURRENT);
        housekeeper.run("snapshot-links");
        // The close and every view read a log whose sets are published, and whose small files are still there.
        housekeeper.run(LogCompaction.TASK);
        housekeeper.compactLog();
        housekeeper.run("close-days");
        // As after format 1, the second day must recall what the first would have handed on.
        backend.tables.delete(TableName.CONTROL.key("close-members", first.toString()));
        housekeeper.run("close-days");
        new DayRepository(backend.tables).change(first, DayRecord::asQueued);
        new Housekeeper(
                        backend,
                        new BotRules(2, (method, _, _) -> Optional.of("method").filter(_ -> method.equals("HEAD"))))
                .run("close-days");
    }

    /** The released folder's closed days, and beside them a set that lacks most of today's columns. */
    private static void addFormat1(WarehouseBackend backend) throws IOException {
        backend.clock.set(Instant.parse("2025-03-05T00:00:00Z"));
        for (ReleasedFolder.StoredObject object : ReleasedFolder.objects()) {
            if (object.key().matches("(click-log|closed-log|closed-days)/.*2025-03-0[12].*")) {
                backend.objects().put(Bucket.WAREHOUSE, object.key(), Files.readAllBytes(object.file()));
            }
        }
        String day = ClickLog.prefix(FORMAT_1_DAY);
        backend.warehouse()
                .unload("SELECT 'files_old' AS files, 'old' AS request_id, 1 AS gone", day + "parquet/files_old/");
        backend.objects()
                .put(
                        Bucket.WAREHOUSE,
                        day + "published/files_old.json.gz",
                        Gzip.compress("{\"part\":\"files_old\",\"replaced\":false}\n"));
    }

    /** Format 1's files go through every step, while the recent days' small files are deleted and forgotten. */
    private void compactStepByStep(WarehouseBackend backend, Instant now) throws IOException {
        new LogLines(backend.objects(), backend.tables, backend.clock, new Random(1)).add(FORMAT_1_DAY, 10);
        String log =
                "SELECT * FROM click_log WHERE day IN ('%s', '%s')".formatted(FORMAT_1_DAY, DayRecord.lastDue(now));
        String taps = "SELECT * FROM taps WHERE day IN ('%s', '%s')"
                .formatted(FORMAT_1_DAY, DayRecord.lastDue(now).plusDays(1));
        List<List<String>> logged = backend.sql(log);
        List<List<String>> tapped = backend.sql(taps);
        Housekeeper housekeeper = new Housekeeper(backend, BotRules.CURRENT);
        for (int step = 0; step < 4; step++) {
            backend.clock.advance(Duration.ofHours(7));
            housekeeper.compactLog();
            softly.assertThat(backend.sql(log)).hasSameSizeAs(logged).hasSameElementsAs(logged);
        }
        // An emptied folder is removed, and over local files Trino wants each table's folder to exist.
        Files.createDirectories(backend.bucket().resolve("closed-days"));
        softly.assertThat(backend.sql(taps)).hasSameSizeAs(tapped).hasSameElementsAs(tapped);
        for (String emptied : List.of(
                "closed-days/",
                ClickLog.prefix(FORMAT_1_DAY) + "source=",
                ClickLog.prefix(DayRecord.lastDue(now)) + "source=")) {
            softly.assertThat(backend.objects().list(Bucket.WAREHOUSE, emptied))
                    .as(emptied)
                    .isEmpty();
        }
    }

    /** A query that opened another day's file would fail. */
    private void readOneDayAmongDamagedDays(WarehouseBackend backend, Instant now) {
        LocalDate closed = DayRecord.lastDue(now);
        LocalDate damaged = closed.minusDays(2);
        for (String key : List.of(
                "click-log/day=%s/source=realtime/a.json.gz",
                "click-log/day=%s/parquet/a/a.parquet",
                "click-log/day=%s/published/a.json.gz",
                "closed-log/day=%s/a/a.parquet",
                "closed-files/day=%s/current.json.gz")) {
            backend.objects().put(Bucket.WAREHOUSE, key.formatted(damaged), "not a file of any format".getBytes(UTF_8));
        }
        for (String view : List.of("click_log", "taps", "clicks")) {
            String count = "SELECT count(DISTINCT request_id) AS requests FROM " + view + " WHERE day ";
            backend.sql(count + "= '%s'".formatted(closed));
            backend.sql(count + "BETWEEN '%s' AND '%s'".formatted(closed, closed.plusDays(1)));
            softly.assertThatThrownBy(() -> lines(trino.query(count + "= ?", List.of(damaged.toString())), false))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("day=" + damaged);
        }
    }

    /** Leaves audit entries of a link and of its campaign. */
    private static void editLink(WarehouseBackend backend, Link link, Instant at) {
        AuditLog audit = new AuditLog(backend.tables, backend.clock);
        Map<String, Object> before = Map.of("version", 1, "createdAt", at, "state", "active", "personal", true);
        Map<String, Object> after = Map.of(
                "version",
                2,
                "state",
                "active",
                "destination",
                "https://shop.example/new",
                "tags",
                List.of("a", "b"),
                "expiresAt",
                at.plus(Duration.ofDays(90)));
        audit.commit(
                audit.entry("key_1", "link.edited", link.brandId(), link.key().id(), before, after), List.of());
        audit.commit(
                audit.entry(
                        "key_1",
                        "campaign.edited",
                        link.brandId(),
                        link.settings().campaignId(),
                        before,
                        after),
                List.of());
    }

    private static void importLink(WarehouseBackend backend, Instant at) {
        Link link = new Link(
                LinkKey.fromId("~/imported"),
                "brd_0",
                new Creation("", at, null, "job_import", null),
                LinkSettings.builder()
                        .destination(new Destination("https://shop.example/"))
                        .tags(List.of("old", "print"))
                        .build(),
                Restrictions.NONE.withDeactivated(true),
                1,
                null);
        new Manifests(backend.objects()).write("brd_0", "job_import", 0, List.of(LinkRow.inManifest(link, 2)));
    }

    /** Gives the simulation's campaigns a recent date and manifests, and one of each campaign's links a change. */
    private static void makeRecent(WarehouseBackend backend, World world, Instant at) {
        world.personalLinks().stream()
                .collect(Collectors.groupingBy(link -> link.settings().campaignId()))
                .forEach((id, links) -> {
                    Campaign old = backend.tables
                            .get(Campaign.storageKey(id))
                            .orElseThrow()
                            .read(Campaign.class);
                    CampaignSettings settings = new CampaignSettings(
                            "Diwali \"sale\", दिवाली",
                            old.settings().destination(),
                            at,
                            at.plus(Duration.ofDays(90)),
                            null,
                            null,
                            List.of(),
                            null,
                            false);
                    backend.tables.put(new Campaign(
                                    id,
                                    old.brandId(),
                                    old.domain(),
                                    old.sender(),
                                    old.placeholders(),
                                    at,
                                    settings,
                                    old.restrictions(),
                                    1,
                                    null,
                                    new Shares(List.of(new Shares.Share("A", 1), new Shares.Share("b", 2))),
                                    null)
                            .toItem());
                    Link first = links.getFirst();
                    String jobId = first.creation().jobId();
                    new Manifests(backend.objects())
                            .write(
                                    old.brandId(),
                                    jobId,
                                    0,
                                    IntStream.range(0, links.size())
                                            .mapToObj(row -> LinkRow.inManifest(
                                                    Link.created(
                                                            links.get(row).key(),
                                                            old.brandId(),
                                                            new Creation("", at, null, jobId, null),
                                                            links.get(row).settings()),
                                                    row + 2,
                                                    Map.of("tier", "t" + row % 3)))
                                            .toList());
                    LinkSettings titled = LinkSettings.builder()
                            .campaignId(id)
                            .values(first.settings().values())
                            .title("O'Brien")
                            .tags(List.of("vip", "new"))
                            .build();
                    backend.tables.put(
                            first.changed(titled, first.restrictions().withDeactivated(true), at)
                                    .toItem());
                });
    }

    private static List<String> lines(Warehouse.Rows rows, boolean ordered) {
        try (rows) {
            Stream<String> lines = rows.stream().map(Json::write);
            return Stream.concat(Stream.of(rows.columns().toString()), ordered ? lines : lines.sorted())
                    .toList();
        }
    }

    private final class ComparingBackend extends WarehouseBackend {
        private final Predicate<String> toCompare;

        ComparingBackend(Path folder, Predicate<String> toCompare) {
            super(folder);
            this.toCompare = toCompare;
        }

        @Override
        public Warehouse warehouse() {
            Warehouse duck = super.warehouse();
            return new Warehouse() {
                @Override
                public Rows query(String sql, List<String> parameters) {
                    compare(duck, sql, parameters, sql.matches("(?s).*\nORDER BY [^)]*"));
                    return duck.query(sql, parameters);
                }

                @Override
                public void unload(String sql, String prefix, String partitionColumn) {
                    // Files have no order among them.
                    compare(duck, sql, List.of(), false);
                    duck.unload(sql, prefix, partitionColumn);
                }
            };
        }

        private void compare(Warehouse duck, String sql, List<String> parameters, boolean ordered) {
            if (!toCompare.test(sql)) {
                return;
            }
            compared.add(sql);
            softly.assertThatCode(() -> assertThat(lines(trino.query(sql, parameters), ordered))
                            .isEqualTo(lines(duck.query(sql, parameters), ordered)))
                    .as(sql)
                    .doesNotThrowAnyException();
        }
    }
}
