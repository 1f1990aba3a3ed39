package waypost.rollup.edgelog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import waypost.core.json.Json;
import waypost.core.routing.Utm;
import waypost.kit.SharedData;
import waypost.kit.traffic.Client;
import waypost.kit.traffic.LoggedTap;

class LogReadersTest {
    private static final Utm UTM = new Utm("sms", null, "दिवाली 50%.+", "?>~", null);
    private static final LoggedTap TAP = LoggedTap.of(
                    Instant.parse("2026-03-01T19:00:00.123Z"),
                    "/SHOP/Ab3dE7k%E0%A5%A4?a=b%20c",
                    Client.phone(7)
                            .at("2001:db8::7")
                            .using("Odd+Agent 50% [x]")
                            .in("BR", "São Paulo")
                            .referredBy("https://me@News.Example:8443/p?who=me"))
            .inVariant("b")
            .with(new LoggedTap.Facts(true, false, 12, UTM));
    private static final EdgeLine DECODED = new EdgeLine(
            TAP.at(),
            TAP.requestId(),
            "2001:db8::7",
            "GET",
            "wp.example",
            "/SHOP/Ab3dE7k।",
            302,
            false,
            "Odd+Agent 50% [x]",
            "news.example",
            "BR",
            Client.CARRIER,
            new RequestNote("São Paulo", true, false),
            new ResponseNote("b", 12, UTM, ResponseNote.Page.NONE));

    @Test
    void bothLogsGiveTheSameLine() {
        assertThat(read(TAP.realTimeLine())).isEqualTo(DECODED);
        assertThat(read(TAP.standardLine())).isEqualTo(DECODED);
    }

    @Test
    void aJsonLineMayHoldNumbersNullsAndNestedValues() {
        String line = TAP.standardLine()
                .replace("\"timestamp(ms)\":\"1772391600123\"", "\"timestamp\":1772391600.123")
                .replace("\"302\"", "302,\"date\":null,\"cs-headers\":[{\"c-ip\":\"192.0.2.9\"}]");

        assertThat(line).contains("1772391600.123", "cs-headers");
        assertThat(read(line)).isEqualTo(DECODED);
        assertThat(new LineReader().read(line.strip() + line)).isInstanceOf(Reading.Unreadable.class);
    }

    @Test
    void theEdgeFunctionsFieldsMayBeSwappedOrMissing() {
        List<String> cells = new ArrayList<>(List.of(TAP.realTimeLine().strip().split("\t")));
        Collections.swap(cells, 13, 14);
        assertThat(read(String.join("\t", cells))).isEqualTo(DECODED);

        EdgeLine bare = read(String.join("\t", cells.subList(0, 13)));
        assertThat(bare.reachedDestination()).isTrue();
        assertThat(bare.requestNote().city()).isNull();
        assertThat(bare.responseNote().variant()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c1.50756e65   | v1.a                 | Pune | false | false | a |   |
            c2.p.         | v2..3.....           |      | false | true  |   | 3 |
            c2.qp.50756e6 | v2.a..c21z           | Pun  | true  | true  | a |   | sms
            c2.z.zz.more  | v2.a.0.c21zY.......x |      | false | false | a |   | sms
            c2            | v2.a.99999999999.%25 |      | false | false | a |   |
            c9.q.50       | v9.a.1.c21z          |      | false | false |   |   |
            -             | v2...IGEACQpiIA      |      | false | false |   |   | ab
            -             | v2...4KSm4KQ         |      | false | false |   |   | द
            -             | v2...AAo             |      | false | false |   |   |
            """)
    void readsWhatItCanOfTheEdgeFunctionsNotes(
            String requestData,
            String responseData,
            String city,
            boolean scanned,
            boolean prefetched,
            String variant,
            Integer rule,
            String source) {
        String[] cells = TAP.realTimeLine().strip().split("\t");
        cells[13] = requestData;
        cells[14] = responseData;

        EdgeLine line = read(String.join("\t", cells));

        assertThat(line.requestNote()).isEqualTo(new RequestNote(city, scanned, prefetched));
        assertThat(line.responseNote())
                .isEqualTo(new ResponseNote(
                        variant, rule, new Utm(source, null, null, null, null), ResponseNote.Page.NONE));
    }

    @ParameterizedTest
    @CsvSource({
        "standard-2018-aws-samples.log.gz, 66, 2018-11-07T00:12:08Z, d345qc258n54ge.cloudfront.net, /notavailable.json, 302, Mozilla/5.0 (compatible; bingbot/2.0; +http:",
        "standard-2019-claygregory.log, 3, 2019-12-04T21:02:31Z, d111111abcdef8.cloudfront.net, /index.html, 200, Mozilla/5.0 (Windows NT 10.0;",
        "standard-2022-aws-solutions.log, 2, 2022-03-24T22:14:09Z, d5szyetdhzssss.cloudfront.net, /favicon.ico, 200, Mozilla/5.0 (Macintosh; Intel",
        "realtime-2020-claygregory.log, 1, 2020-12-07T20:52:01.541Z, test.cloudfront.net, /i, 200, Mozilla/5.0 (Macintosh; Intel"
    })
    void readsRealLogs(String name, int count, Instant at, String host, String path, int status, String agent)
            throws IOException {
        List<Reading> readings = readAll(Files.readAllBytes(SharedData.file("cloudfront/" + name)));

        assertThat(readings).hasSize(count).allMatch(Reading.Read.class::isInstance);
        EdgeLine first = ((Reading.Read) readings.getFirst()).line();
        assertThat(List.of(first.at(), first.host(), first.path(), first.status()))
                .containsExactly(at, host, path, status);
        assertThat(first.agent()).startsWith(agent);
        assertThat(first.requestId()).hasSize(56);
    }

    @Test
    void theRealTimeFieldsAreInCloudFrontsOrder() throws IOException {
        List<String> order = new ArrayList<>();
        Json.read(Files.readString(SharedData.file("cloudfront/realtime-field-order.json")), JsonNode.class)
                .get("cf_realtime_log_fields")
                .forEachEntry((name, _) -> order.add(name));

        assertThat(order)
                .containsSubsequence(
                        LineReader.REAL_TIME_FIELDS.subList(0, LineReader.REAL_TIME_FIELDS.indexOf("asn")));
    }

    @Test
    void aFileMayBeGzippedOrSavedOnWindows() throws IOException {
        String text = TAP.standardLine() + "\n" + TAP.realTimeLine();
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(text.getBytes(UTF_8));
        }
        String windows = "\uFEFF" + text.replace("\n", "\r\n");

        String joined = "\uFEFF" + text.replace("\n", "\r\n\uFEFF");

        for (byte[] file : List.of(
                gzipped.toByteArray(),
                joined.getBytes(UTF_8),
                windows.getBytes(UTF_8),
                windows.getBytes(StandardCharsets.UTF_16LE))) {
            assertThat(readAll(file)).containsExactly(new Reading.Read(DECODED), new Reading.Read(DECODED));
        }
    }

    @Test
    void anUnreadableLineNamesItsCauseAndSparesTheNext() throws IOException {
        String line = TAP.realTimeLine();
        String file = "just words\n" + line.replace("\t302\t", "\tGET\t") + "-5" + line.substring(line.indexOf('\t'))
                + line.replace(TAP.requestId(), "-") + line.replace("\tGET\t", "\textra\tGET\t") + "{\"c-ip\":\n"
                + "x".repeat(1_000_000) + "\n" + line;

        assertThat(readAll(file.getBytes(UTF_8)))
                .map(reading -> reading instanceof Reading.Unreadable unreadable ? unreadable.reason() : "read")
                .containsExactly(
                        "the line is neither a JSON object nor tab-separated fields",
                        "sc-status is not an HTTP status",
                        "timestamp is not in epoch seconds",
                        "x-edge-request-id is missing",
                        "expected 15 tab-separated fields, found 16",
                        "the line is not one JSON object",
                        "the line is longer than 128 KB",
                        "read");
    }

    @Test
    void nothingThatAViewerSendsCanHideAClick() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            String noise = random.ints(random.nextInt(900), 0, 12)
                    .mapToObj(n -> List.of("%", "%E0", "%25", "\t", "\n", "\0", "://", "@", "😀", "\"", "a", " ")
                            .get(n))
                    .collect(Collectors.joining());
            Client client = Client.phone(1).using(noise).referredBy(noise).in(noise, noise);
            EdgeLine line = read(LoggedTap.of(TAP.at(), "/Ab3dE7k?" + noise, client)
                    .inVariant(noise)
                    .realTimeLine());

            assertThat(line.path()).isEqualTo("/Ab3dE7k");
            assertThat(line.agent().codePoints()).hasSizeLessThanOrEqualTo(512).noneMatch(Character::isISOControl);
        }
    }

    @Test
    void aLineReadsTheSameWhateverCameBeforeIt() {
        LineReader reader = new LineReader();
        for (int i = 0; i < 2 * RepeatedValues.MAX_VALUES; i++) {
            Client client = Client.phone(i).using("Agent " + i).in("IN", "City " + i % 7);
            String line = LoggedTap.of(TAP.at(), "/Ab3dE7k", client)
                    .inVariant("v" + i % 3)
                    .realTimeLine();

            assertThat(reader.read(line)).isEqualTo(new Reading.Read(read(line)));
        }
    }

    @Test
    void damagedLinesNeverThrow() {
        Random random = new Random(2);
        Set<Class<?>> results = new HashSet<>();
        for (int i = 0; i < 5000; i++) {
            StringBuilder line = new StringBuilder(i % 2 == 0 ? TAP.realTimeLine() : TAP.standardLine());
            int at = random.nextInt(line.length());
            line.replace(
                    at,
                    at + random.nextInt(5),
                    List.of("", "\t", "9".repeat(30), "%", "\"", "-", "{", "e9").get(random.nextInt(8)));
            results.add(new LineReader().read(line.toString()).getClass());
        }
        assertThat(results).contains(Reading.Read.class, Reading.Unreadable.class);
    }

    private static EdgeLine read(String line) {
        return ((Reading.Read) new LineReader().read(line)).line();
    }

    private static List<Reading> readAll(byte[] file) throws IOException {
        LineReader reader = new LineReader();
        List<Reading> readings = new ArrayList<>();
        LogFile.forEachLine(new ByteArrayInputStream(file), line -> readings.add(reader.read(line)));
        readings.removeIf(Reading.Nothing.class::isInstance);
        return readings;
    }
}
