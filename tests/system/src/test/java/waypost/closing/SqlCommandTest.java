package waypost.closing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.brand.Brand;
import waypost.cli.Main;
import waypost.cli.command.Session;
import waypost.cli.terminal.Terminal;
import waypost.housekeeping.close.BotRules;
import waypost.json.Json;

class SqlCommandTest {
    private record Outcome(int exit, String out, String err) {}

    private final Map<String, String> environment = new HashMap<>();
    private String input = "";

    @TempDir
    Path folder;

    @Test
    void itReadsAFolderThatIsInUseAndKeepsStrangersTextHarmless() {
        try (WarehouseHome home = new WarehouseHome(folder)) {
            home.tables.put(new Brand(
                            "brd_1",
                            "=1+1\u001b[2J",
                            List.of("*"),
                            List.of(),
                            ZoneOffset.UTC,
                            null,
                            1000,
                            null,
                            null,
                            Instant.EPOCH)
                    .toItem());
            new Housekeeper(home, BotRules.CURRENT).run("snapshot-links");
            input = "\uFEFFSELECT name, NULL AS nothing FROM brands;\r\n";

            assertThat(onFolder("-").out()).isEqualToNormalizingWhitespace("name nothing =1+1\\u001b[2J NULL (1 row)");
            assertThat(onFolder("--csv", "-").out()).startsWith("name,nothing\n'=1+1");
            assertThat(Json.read(onFolder("--json", "-").out(), JsonNode.class)
                            .get("name")
                            .asText())
                    .isEqualTo("=1+1\u001b[2J");
            assertThat(onFolder("--named", "monthly-bill").out()).contains("corrections", "(0 rows)");
            assertThat(onFolder("SELECT * FROM range(5000)").out().lines())
                    .hasSize(1002)
                    .last()
                    .asString()
                    .contains("first 1,000");
            assertThat(onFolder("SELECT nmae FROM brands"))
                    .returns(1, Outcome::exit)
                    .extracting(Outcome::err)
                    .asString()
                    .contains("nmae");
        }
    }

    @Test
    void mistakesAreNamed() {
        assertThat(onFolder("SELECT 1").err()).contains("is not a Waypost data folder");
        assertThat(onFolder("--named", "nope").err()).contains("never-tapped");
        assertThat(onFolder(" ").exit()).isEqualTo(2);
        assertThat(onFolder("--workgroup", "analysts", "SELECT 1").err()).contains("not both");
        assertThat(sql("--list").out()).contains("clicked_at", "never-tapped");
    }

    @Test
    void onAthenaItFindsTheBucketFromTheWorkgroup() throws IOException {
        Map<String, String> answers = Map.of(
                "AmazonAthena.GetWorkGroup", """
                {"WorkGroup": {"Name": "analysts", "Configuration": {"ResultConfiguration": {"OutputLocation": "s3://lake/results/"}}}}""",
                "AmazonAthena.StartQueryExecution", """
                {"QueryExecutionId": "q1"}""",
                "AmazonAthena.GetQueryExecution", """
                {"QueryExecution": {"Status": {"State": "SUCCEEDED"}, "ResultConfiguration": {"OutputLocation": "s3://lake/results/q1.csv"}}}""",
                "/lake/results/q1.csv", "\"clicks\"\n\"42\"\n");
        StringWriter requests = new StringWriter();
        HttpServer aws = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        aws.createContext("/", exchange -> {
            try (exchange) {
                requests.append(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                String asked = requireNonNullElse(
                        exchange.getRequestHeaders().getFirst("X-Amz-Target"),
                        exchange.getRequestURI().getPath());
                byte[] body = answers.get(asked).getBytes(UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        aws.start();
        try {
            environment.putAll(Map.of(
                    "AWS_ENDPOINT_URL", "http://127.0.0.1:" + aws.getAddress().getPort(),
                    "AWS_REGION", "ap-south-1",
                    "AWS_ACCESS_KEY_ID", "test",
                    "AWS_SECRET_ACCESS_KEY", "test"));

            assertThat(sql(
                            "--workgroup",
                            "analysts",
                            "--database",
                            "staging",
                            "--csv",
                            "SELECT count(*) AS clicks FROM clicks"))
                    .isEqualTo(new Outcome(0, "clicks\n42\n", ""));
            assertThat(requests.toString()).contains("\"Database\":\"staging\"", "\"WorkGroup\":\"analysts\"");
        } finally {
            aws.stop(0);
        }
    }

    private Outcome onFolder(String... arguments) {
        return sql(Stream.concat(Stream.of("--data", folder.toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private Outcome sql(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                Optional.empty(),
                Optional.empty());
        int exit = Main.run(
                new Session(environment, terminal, Clock.systemUTC(), _ -> {}),
                Stream.concat(Stream.of("sql"), Stream.of(arguments)).toArray(String[]::new));
        return new Outcome(exit, out.toString(UTF_8), err.toString(UTF_8));
    }
}
