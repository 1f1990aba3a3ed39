package waypost.system.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import waypost.kit.Loopback;
import waypost.rig.emulator.EmulatedStack;
import waypost.rig.runtime.Image;
import waypost.rig.runtime.Sandbox;
import waypost.rig.template.AccountRegion;
import waypost.rig.template.Deployment;

/** The management functions' zips prime themselves in front of a server that stands for every service and notes each call. */
@Tag("packaged")
@Tag("slow")
class PrimingTest {
    private final List<String> operations = new CopyOnWriteArrayList<>();
    private final List<String> traces = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private HttpServer aws;

    @TempDir
    Path folder;

    @BeforeEach
    void serve() throws IOException {
        aws = Loopback.httpServer();
        aws.createContext("/", this::answer);
        aws.start();
    }

    @AfterEach
    void stop() {
        aws.stop(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "manage"})
    void primingOnlyReadsAndLeavesNoMetricTraceOrAccessLine(String function) throws IOException {
        try (Sandbox sandbox = start(function)) {
            sandbox.awaitCheckpoint();

            assertThat(operations).containsOnly("DynamoDB_20120810.GetItem", "secretsmanager.GetSecretValue");
            assertThat(traces).isEmpty();
            assertThat(sandbox.output().lines().filter(line -> line.startsWith("{")))
                    .singleElement()
                    .asString()
                    .contains("Primed for the snapshot");

            sandbox.restore();
            assertThat(sandbox.invoke(event(function))).contains("\"statusCode\":401");
            assertThat(sandbox.output()).containsOnlyOnce(" 401 -").doesNotContain("made_up");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "manage"})
    void aFunctionStartsThoughEveryServiceRefusesIt(String function) throws IOException {
        status = 403;
        try (Sandbox sandbox = start(function)) {
            sandbox.awaitCheckpoint();
            assertThat(operations).hasSize(1);
            assertThat(sandbox.output()).contains("Priming was cut short").doesNotContain("CloudWatchMetrics");

            status = 200;
            sandbox.restore();
            assertThat(sandbox.invoke(event(function))).contains("\"statusCode\":401");
        }
    }

    private Sandbox start(String function) throws IOException {
        EmulatedStack stack = new EmulatedStack(
                URI.create(Loopback.url(aws)), new Deployment("template.yaml", AccountRegion.EXAMPLE, Map.of()));
        return new Sandbox(
                Image.of(stack.deployment().function(function), folder),
                stack.environment(function),
                Sandbox.Start.SNAP_START);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
            operations.add(target == null ? exchange.getRequestMethod() + " " + exchange.getRequestURI() : target);
            traces.addAll(exchange.getRequestHeaders().getOrDefault("X-Amzn-Trace-Id", List.of()));
            byte[] nothing = "{}".getBytes(UTF_8);
            exchange.sendResponseHeaders(status, nothing.length);
            exchange.getResponseBody().write(nothing);
        }
    }

    private static String event(String function) throws IOException {
        return Files.readString(Deployment.PROJECT.resolve("events/" + function + ".json"));
    }
}
