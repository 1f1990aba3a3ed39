package waypost.system.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.core.storage.Warehouse;
import waypost.embedded.duckdb.JdbcRows;
import waypost.embedded.folder.DataFolder;
import waypost.housekeeping.close.BotRules;
import waypost.management.brand.Brand;
import waypost.management.brand.BrandRepository;
import waypost.system.support.cli.Shell;
import waypost.system.support.simulation.Housekeeper;
import waypost.system.support.simulation.WarehouseBackend;

/** The files that {@code waypost sql} reads and writes. */
class SqlFilesTest {
    private static final String FAILS_LATE = "SELECT if(range = 300000, error('late'), range) FROM range(400000)";

    private final Shell shell = new Shell(new HashMap<>(), Clock.systemUTC());

    @TempDir
    Path data;

    @TempDir
    Path files;

    @BeforeEach
    void makeDataFolder() throws IOException {
        new DataFolder(data).acquire().close();
    }

    @Test
    void typedJsonKeepsTypesAndTheReleasedJsonDoesNot() {
        String query = """
                SELECT sum(2) AS n, 1.50 AS n, true AS yes, NULL AS nothing, ['a, b', NULL] AS tags,
                  MAP {'at': [TIMESTAMP '2026-03-08 02:30:00']} AS times, DATE '2026-03-01' AS on_day,
                  TIMESTAMPTZ '2026-03-01 10:00:00.12+05:30' AS zoned; -- all kinds""";

        assertThat(sql("--typed-json", query).expect(0).out()).isEqualTo("""
                {"n":2,"n_2":1.50,"yes":true,"nothing":null,"tags":["a, b",null],\
                "times":{"at":["2026-03-08T02:30:00Z"]},"on_day":"2026-03-01","zoned":"2026-03-01T04:30:00.120Z"}
                """);
        assertThat(sql("--json", "SELECT 2 AS n").out()).isEqualTo("{\"n\":\"2\"}\n");
    }

    @Test
    void parquetKeepsTypesAndOrder() throws SQLException {
        Path file = files.resolve("it's.parquet");

        sql("--parquet", file, "SELECT sum(range) AS n, ['x'] AS tags FROM range(3) GROUP BY range ORDER BY 1 DESC;")
                .expect(0);

        assertThat(plainDuckDb("", "SELECT n, typeof(n), tags[1] FROM " + Warehouse.literal(file.toString())))
                .containsExactly("[2, BIGINT, x]", "[1, BIGINT, x]", "[0, BIGINT, x]");
    }

    @Test
    void aFailedQueryLeavesTheEarlierFile() throws IOException {
        Path file = files.resolve("result");
        sql("--csv", "--out", file, "SELECT 1 AS n").expect(0);

        assertThat(sql("--parquet", file, FAILS_LATE).expect(1).err()).contains("late");
        sql("--typed-json", "--out", file, FAILS_LATE).expect(1);

        assertThat(file).hasContent("n\n1\n");
        assertThat(files.toFile().list()).containsExactly("result");
    }

    @Test
    void filesJoinAsTextHoweverTheyWereSaved() throws IOException {
        Path people = Files.writeString(
                files.resolve("people.csv"),
                "Spring list\r\n\r\nCustomer ID;Phone;Città;Order;Phone\r\nC1;09876543210;Zürich;12;\r\nC2;09876543211;\"x'); DROP TABLE t; --\";7;\r\n",
                Charset.forName("windows-1252"));
        Path tiers = Files.writeString(files.resolve("tiers.txt"), "id\ttier\nC1\tसोना\nC2\tsilver\n", UTF_16);

        Shell.Run run = sql(
                        "--table",
                        "people=" + people,
                        "--table",
                        "tiers=" + tiers,
                        "--typed-json",
                        "SELECT phone, citta, order_, phone_5, tier FROM people JOIN tiers ON id = customer_id ORDER BY 1")
                .expect(0);

        assertThat(run.out()).isEqualTo("""
                {"phone":"09876543210","citta":"Zürich","order_":"12","phone_5":null,"tier":"सोना"}
                {"phone":"09876543211","citta":"x'); DROP TABLE t; --","order_":"7","phone_5":null,"tier":"silver"}
                """);
        assertThat(run.err()).contains("people(customer_id, phone, citta, order_, phone_5): 2 rows", "header in row 3");
    }

    @Test
    void mistakesWithFilesAreNamed() throws IOException {
        Path file = Files.writeString(files.resolve("a.csv"), "id,phone\nC1,09876543210\nC2,9.19877E+11\n");

        assertThat(refusal("--table", "t=" + file)).contains("a.csv, row 3", "scientific notation");
        assertThat(refusal("--table", file)).contains("NAME=FILE");
        assertThat(refusal("--table", "t=" + files.resolve("b.csv"))).contains("no such file");
        assertThat(refusal("--table", "Clicks=" + file)).contains("my_clicks");
        assertThat(refusal("--table", "t=" + file, "--table", "T=" + file)).contains("Two tables");
        assertThat(refusal("--table", "t=" + file, "--encoding", "klingon")).contains("no encoding");
        assertThat(refusal("--table", "t=" + file, "--parquet", file)).contains("also read by --table");
        assertThat(refusal("--out", file)).contains("--csv");
    }

    @Test
    void anErrorsCaretLiesUnderTheFault() {
        List<String> lines = sql("SELECT 1,\n\t\t'東京\u001b',\tnmae FROM brands")
                .expect(1)
                .err()
                .lines()
                .toList();

        assertThat(lines).endsWith("LINE 2:   '東京\\u001b', nmae FROM brands", " ".repeat(24) + "^^^^");
    }

    @Test
    void aPlainDuckDbClientReadsTheCopyOfTheViews() throws SQLException {
        Path folder = files.resolve("data");
        try (WarehouseBackend backend = new WarehouseBackend(folder)) {
            backend.tables.write(new BrandRepository(backend.tables)
                    .insert(new Brand(
                            "brd_1",
                            "Tea",
                            List.of("*"),
                            List.of(),
                            ZoneOffset.UTC,
                            null,
                            1,
                            null,
                            null,
                            Instant.EPOCH)));
            new Housekeeper(backend, BotRules.CURRENT).run("snapshot-links");
        }
        Path file = files.resolve("bi.duckdb");

        shell.run("sql", "--data", folder, "--duckdb", file).expect(0);

        assertThat(plainDuckDb(
                        file.toString(),
                        "SELECT name, (SELECT count(*) FROM clicks JOIN links USING (link_id)) FROM brands"))
                .containsExactly("[Tea, 0]");
    }

    private static List<String> plainDuckDb(String database, String query) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:" + database);
        try (JdbcRows rows =
                new JdbcRows(connection, connection.createStatement().executeQuery(query))) {
            return rows.stream().map(List::toString).toList();
        }
    }

    private String refusal(Object... options) {
        return sql(Stream.concat(Stream.of(options), Stream.of("SELECT 1")).toArray())
                .expect(2)
                .err();
    }

    private Shell.Run sql(Object... arguments) {
        return shell.run(
                "sql",
                Stream.concat(Stream.of("--data", data), Stream.of(arguments)).toArray());
    }
}
