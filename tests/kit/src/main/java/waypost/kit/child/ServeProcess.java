package waypost.kit.child;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import waypost.core.json.Json;
import waypost.kit.SharedData;

/** The server in a process of its own, on a free port, with this process's classes and the launcher's JVM options. */
public final class ServeProcess implements AutoCloseable {
    private static final Pattern RUNNING = Pattern.compile("running at (\\S+)");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Collection<String> output = new ConcurrentLinkedQueue<>();
    private final Process process;
    private final URI url;
    private final JsonNode credentials;

    /** Returns when it is serving. */
    public ServeProcess(Path data, String... jvmOptions) throws IOException {
        this(data, onThisClassPath(jvmOptions));
    }

    /** The server as {@code ./waypost serve} starts it, which must be built already. */
    public static ServeProcess byLauncher(Path data) throws IOException {
        return new ServeProcess(
                data, List.of(SharedData.projectRoot().resolve("waypost").toString()));
    }

    private static List<String> onThisClassPath(String... jvmOptions) {
        Path scripts = SharedData.projectRoot().resolve("scripts");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + scripts.resolve("common.jvm"),
                "@" + scripts.resolve("serve.jvm")));
        command.addAll(List.of(jvmOptions));
        command.add("waypost.cli.Main");
        return command;
    }

    private ServeProcess(Path data, List<String> program) throws IOException {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of("serve", "--port", "0", "--trust-proxy", "--data", data.toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("AWS_EMF_ENVIRONMENT", "Lambda");
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        process = builder.start();
        try {
            url = listen().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
            credentials = Json.read(Files.readString(data.resolve("credentials.json")), JsonNode.class);
        } catch (IOException | RuntimeException e) {
            kill();
            throw new IOException("the server did not start: " + output(), e);
        }
    }

    private CompletableFuture<URI> listen() {
        CompletableFuture<URI> started = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> {
            try (BufferedReader lines = process.inputReader(UTF_8)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    output.add(line);
                    Matcher running = RUNNING.matcher(line);
                    if (running.find()) {
                        started.complete(URI.create(running.group(1)));
                    }
                }
            } catch (IOException killed) {
                // Killing a process closes its output.
            }
            started.completeExceptionally(new IOException("the process ended"));
        });
        return started;
    }

    public URI url() {
        return url;
    }

    public long pid() {
        return process.pid();
    }

    public String apiKey() {
        return credentials.path("apiKey").asText();
    }

    /** All that it has printed and logged. */
    public String output() {
        return String.join("\n", output);
    }

    /** A request to a path, or to a signed address, with the first brand's key. */
    public HttpRequest.Builder request(String target) {
        return HttpRequest.newBuilder(url.resolve(target))
                .timeout(PATIENCE)
                .header("authorization", "Bearer " + apiKey());
    }

    public <T> HttpResponse<T> send(HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        try {
            return http.send(request.build(), body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Calls the API, whatever it answers. */
    public HttpResponse<String> attempt(String method, String path, @Nullable Object body) {
        HttpRequest.BodyPublisher json = HttpRequest.BodyPublishers.ofString(body == null ? "" : Json.write(body));
        return send(
                request(path).header("content-type", "application/json").method(method, json),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Calls the API, which must succeed. */
    public JsonNode call(String method, String path, @Nullable Object body) {
        HttpResponse<String> answer = attempt(method, path, body);
        if (answer.statusCode() >= 300) {
            throw new IllegalStateException(method + " " + path + " gave " + answer.statusCode() + " " + answer.body());
        }
        return Json.read(answer.body(), JsonNode.class);
    }

    /** As {@code kill -9}. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
        http.shutdownNow();
    }
}
