package waypost.embedded.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.core.storage.StorageException;
import waypost.core.storage.Warehouse;

class DuckWarehouseTest {
    private static final String LINE = """
            {"request_id":"%s","at_ms":1772366400123,"brand_id":"b","link_id":"~/Ab3dE7k","rules":1,"more":[1]}""";

    private Path folder;
    private DuckWarehouse warehouse;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectories(temporary.resolve("it's [my] day=1/warehouse"));
        warehouse = new DuckWarehouse(folder, temporary.resolve("scratch"));
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void everyViewHasItsDeclaredColumnsAndEveryQueryRunsOnAnEmptyFolder() {
        Catalog catalog = Catalog.SHIPPED;
        for (Catalog.View view : catalog.views()) {
            try (Warehouse.Rows rows = warehouse.query("SELECT * FROM " + view.name(), List.of())) {
                assertThat(String.join(" ", rows.columns())).isEqualTo(view.columns());
            }
        }
        for (String name : catalog.queries()) {
            assertThat(rows(catalog.query(name).orElseThrow().sql())).as(name).isEmpty();
        }
    }

    @Test
    void aRequestInBothLogsIsOneClickAsSoonAsItsFileIsThere() throws IOException {
        assertThat(rows("SELECT * FROM clicks")).isEmpty();
        write("click-log/day=2026-03-01/source=realtime/a.json.gz", LINE.formatted("r1"));
        write("click-log/day=2026-03-01/source=standard/b.json.gz", LINE.formatted("r1"));

        assertThat(rows("SELECT request_id, clicked_at, city, is_final, day FROM clicks"))
                .containsExactly(Arrays.asList("r1", "2026-03-01 12:00:00.123", null, "false", "2026-03-01"));
    }

    @Test
    void manySmallFilesKeepTheirDayAndSourceAndLeaveNothingBehind(@TempDir Path temporary) throws IOException {
        for (int i = 0; i < 120; i++) {
            write(
                    "click-log/day=2026-03-0%d/source=%s/%d.json.gz"
                            .formatted(1 + i % 2, i % 3 == 0 ? "standard" : "realtime", i),
                    LINE.formatted("r" + i));
        }
        warehouse.close();
        Path scratch = temporary.resolve("it's [my] scratch");
        warehouse = new DuckWarehouse(folder, scratch);

        assertThat(
                        rows(
                                "SELECT day || ' ' || source || ' ' || count(*) FROM click_log GROUP BY day, source ORDER BY 1"))
                .flatMap(row -> row)
                .containsExactly(
                        "2026-03-01 realtime 40",
                        "2026-03-01 standard 20",
                        "2026-03-02 realtime 40",
                        "2026-03-02 standard 20");
        assertThat(rows("SELECT count(DISTINCT part) FROM current_log")).containsExactly(List.of("120"));
        assertThat(warehouse.exportFolder()).isEmptyDirectory();
    }

    @Test
    void aClicksLocalDateIsItsBrandsAndAnOlderLineCameByLink() throws IOException {
        // 2026-03-01T19:00Z
        write(
                "click-log/day=2026-03-01/source=realtime/a.json.gz",
                LINE.formatted("r1").replace("1772366400123", "1772391600000"));
        String sql = "SELECT local_date, channel, routing_rule, utm_source FROM clicks WHERE day = '2026-03-01'";
        assertThat(rows(sql)).containsExactly(Arrays.asList("2026-03-01", "link", null, null));

        write("snapshots/brands/all.json.gz", "{\"brand_id\":\"b\",\"time_zone\":\"Asia/Kolkata\"}");

        assertThat(rows(sql)).containsExactly(Arrays.asList("2026-03-02", "link", null, null));
    }

    @Test
    void brandLinksHasOneBrandsFiles() throws IOException {
        write("snapshots/links/a/changed.json.gz", "{\"link_id\":\"~/a\",\"tags\":[\"x\"],\"folder\":\"F\"}");
        write("snapshots/links/b/changed.json.gz", "not JSON");

        assertThat(rows("SELECT link_id, tags, folder FROM brand_links WHERE brand = ?", "a"))
                .containsExactly(List.of("~/a", "[x]", "F"));
    }

    @Test
    void otherDaysFilesAreNotOpened() throws IOException {
        write("click-log/day=2026-03-01/source=realtime/a.json.gz", LINE.formatted("r1"));
        write("click-log/day=2026-02-28/source=realtime/a.json.gz", "not JSON");

        assertThat(rows("SELECT request_id FROM clicks WHERE day = ?", "2026-03-01"))
                .containsExactly(List.of("r1"));
        assertThatThrownBy(() -> rows("SELECT request_id FROM clicks")).hasMessageContaining("2026-02-28");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT request_id FROM taps WHERE day = ?",
                "SELECT request_id FROM distinct_taps WHERE day = ?",
                "SELECT request_id FROM clicks WHERE day = ? AND local_date = '2026-03-01'",
                "SELECT request_id FROM clicks WHERE day BETWEEN ? AND '2026-03-02' AND brand_id = 'b';",
                "SELECT request_id FROM clicks WHERE day >= ? -- and later",
                "WITH log AS (SELECT * FROM click_log WHERE day = ?) SELECT request_id FROM log UNION SELECT request_id FROM log",
                "SELECT request_id FROM click_log LEFT JOIN verdicts USING (day) WHERE click_log.day = ?"
            })
    void otherDaysFoldersAreNotListed(String sql) throws IOException {
        write("click-log/day=2026-03-01/source=realtime/a.json.gz", LINE.formatted("r1"));
        for (String other : List.of(
                "click-log/day=2026-02-28/source=realtime",
                "click-log/day=2026-02-28/parquet",
                "click-log/day=2026-02-28/published",
                "closed-log/day=2026-02-28",
                "closed-files/day=2026-02-28",
                "verdicts/day=2026-02-28")) {
            // A link to itself cannot be listed.
            Path link = folder.resolve(other);
            Files.createDirectories(link.getParent());
            Files.createSymbolicLink(link, link);
        }

        assertThat(rows(sql, "2026-03-01")).containsExactly(List.of("r1"));
        assertThatThrownBy(() -> rows("SELECT * FROM taps")).hasMessageContainingAll("cannot list", "2026-02-28");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            day = '2026-03-02'                                                        | 2
            day < '2026-03-03'                                                        | 1 2
            day <> '2026-03-02'                                                       | 1 3
            day IN ('2026-03-01', '2026-03-03')                                       | 1 3
            day = '2026-03-01' OR request_id = '3'                                    | 1 3
            day LIKE '%3' AND day > '2026-03-01'                                      | 3
            day > '2026-03-01' AND CASE WHEN day LIKE '%2' THEN true ELSE false END   | 2
            CAST(day AS date) = DATE '2026-03-02'                                     | 2
            day = (SELECT max(day) FROM click_log)                                    | 3
            day > '2026-03-01' AND (SELECT count(*) FROM click_log) = 3               | 2 3
            day = '2026-03-01' AND EXISTS (FROM click_log WHERE day = '2026-03-03')   | 1
            """)
    void everyConditionFindsAllItsDays(String condition, String days) throws IOException {
        for (int day = 1; day <= 3; day++) {
            write("click-log/day=2026-03-0" + day + "/source=realtime/a.json.gz", LINE.formatted(day));
        }

        for (String view : List.of("click_log", "taps")) {
            assertThat(rows("SELECT string_agg(request_id, ' ' ORDER BY day) FROM " + view + " WHERE " + condition))
                    .containsExactly(List.of(days));
        }
    }

    @Test
    void aPivotHasAColumnForEveryDay() throws IOException {
        write("click-log/day=2026-03-01/source=realtime/a.json.gz", LINE.formatted("r1"));
        write("click-log/day=2026-03-02/source=realtime/a.json.gz", LINE.formatted("r2"));

        assertThat(rows("FROM (PIVOT click_log ON request_id USING count(*) GROUP BY day) WHERE day = '2026-03-02'"))
                .containsExactly(List.of("2026-03-02", "0", "1"));
    }

    @Test
    void filesOfDifferentAgesMayHaveDifferentColumns() throws IOException {
        String day = "click-log/day=2026-03-01/";
        warehouse.unload("SELECT 'a' AS files, 'r1' AS request_id, 1 AS dropped", day + "parquet/a/");
        warehouse.unload("SELECT 'Pune' AS city, 'r2' AS request_id, 'b' AS files", day + "parquet/b/");
        write(day + "published/a.json.gz", "{\"part\":\"a\",\"replaced\":false}");
        write(day + "published/b.json.gz", "{\"part\":\"b\",\"replaced\":false}");

        assertThat(rows("SELECT request_id, city FROM click_log ORDER BY 1"))
                .containsExactly(Arrays.asList("r1", null), List.of("r2", "Pune"));
    }

    @Test
    void parametersStayText() {
        assertThat(rows("SELECT 1 WHERE 'a' = ?", "x' OR ''='")).isEmpty();
    }

    @Test
    void everydayAthenaSqlMeansTheSame() {
        assertThat(rows("""
                SELECT 7 / 2, date_format(date_add('minute', 90, t), '%Y-%m-%d %H:%i:%s'), element_at(ARRAY['a', 'b'], 1),
                  regexp_like('abc', 'b'), hour(at_timezone(with_timezone(t, 'UTC'), 'Asia/Kolkata')), ARRAY['a', 'b']
                FROM (VALUES (TIMESTAMP '2026-03-01 19:00:07')) AS v(t)""")).containsExactly(List.of("3", "2026-03-01 20:30:07", "a", "true", "0", "[a, b]"));
    }

    @Test
    void unloadCanGiveEachValueOfAColumnAFolder() {
        warehouse.unload("SELECT range AS n, CAST(range % 2 AS varchar) AS part FROM range(5)", "cut/", "part");

        assertThat(rows("SELECT n FROM %s ORDER BY n"
                        .formatted(Warehouse.literal(TableFiles.asPattern(folder) + "/cut/part=1/*.parquet"))))
                .containsExactly(List.of("1"), List.of("3"));
    }

    @Test
    void aFailedUnloadLeavesNoFile() {
        assertThatThrownBy(() -> warehouse.unload("SELECT error('no') FROM range(10)", "closed-log/x/"))
                .isInstanceOf(StorageException.class);
        assertThat(folder.resolve("closed-log/x")).isEmptyDirectory();
    }

    @Test
    void queriesStayInTheFolderWithBoundedMemoryAndNoExtensions() throws IOException {
        Path outside = Files.writeString(folder.resolveSibling("outside.csv"), "a\n1\n");

        assertThatThrownBy(() -> rows("SELECT * FROM read_csv(" + Warehouse.literal(outside.toString()) + ")"))
                .hasMessageContaining("Permission");
        assertThatThrownBy(() -> rows("SET memory_limit = '100GB'")).isInstanceOf(StorageException.class);
        assertThat(rows("SELECT current_setting('autoinstall_known_extensions'), current_setting('memory_limit')"))
                .containsExactly(List.of("false", "953.6 MiB"));
    }

    @Test
    void aFailureAfterManyRowsIsNotTakenForTheEnd() {
        assertThatThrownBy(() -> rows("SELECT CASE WHEN range = 3000000 THEN error('late') END FROM range(3000001)"))
                .hasMessageContaining("late");
    }

    @Test
    void aResultIsReadAsItIsConsumed() {
        try (Warehouse.Rows endless = warehouse.query("SELECT * FROM range(1000000000000)", List.of())) {
            assertThat(endless.stream().limit(2)).containsExactly(List.of("0"), List.of("1"));
        }
    }

    private List<List<String>> rows(String sql, String... parameters) {
        try (Warehouse.Rows rows = warehouse.query(sql, List.of(parameters))) {
            return rows.stream().toList();
        }
    }

    private void write(String key, String line) throws IOException {
        Files.createDirectories(folder.resolve(key).getParent());
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(key)))) {
            out.write((line + "\n").getBytes(UTF_8));
        }
    }
}
