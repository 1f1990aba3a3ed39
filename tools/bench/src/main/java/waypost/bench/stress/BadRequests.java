package waypost.bench.stress;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Rig;
import waypost.kit.child.ChildJob;
import waypost.kit.child.ServeProcess;

/** Requests that are too large, too deep, too slow or that unpack to too much, several at once, on a 256 MB heap. */
public final class BadRequests implements Benchmark {
    private static final Duration QUICK = Duration.ofSeconds(5);
    private static final int MB = 1024 * 1024;

    /** The attempt gives the status with which it was refused, or else how it ended. */
    private record Kind(String what, Duration limit, Callable<String> attempt) {}

    @Override
    public String name() {
        return "bad-requests";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        int atOnce = trial.scaled(20);
        byte[] bomb = gzippedZeros(trial.scaled(1_000));
        Path bombFile = Files.write(trial.folder().resolve("bomb.gz"), bomb);
        byte[] huge = new byte[20 * MB];
        byte[] large = ("{\"links\":[" + "{},".repeat(999_999) + "{}]}").getBytes(UTF_8);
        byte[] deep = ("{\"utm\":" + "[".repeat(50_000)).getBytes(UTF_8);
        try (Rig rig = new Rig(trial, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError")) {
            ServeProcess server = rig.server();
            String code = rig.newLink();
            rig.tapOnce(code);
            String post = "POST /v1/links HTTP/1.1\r\nHost: localhost\r\n";
            List<Kind> kinds = List.of(
                    new Kind(
                            "A body of 20 MB",
                            QUICK,
                            () -> send(
                                    server, server.request("/v1/links"), HttpRequest.BodyPublishers.ofByteArray(huge))),
                    new Kind(
                            "The same with no stated length",
                            QUICK,
                            () -> send(
                                    server,
                                    server.request("/v1/links"),
                                    HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(huge)))),
                    new Kind(
                            "A batch of a million links",
                            QUICK,
                            () -> send(
                                    server,
                                    server.request("/v1/links/batch"),
                                    HttpRequest.BodyPublishers.ofByteArray(large))),
                    new Kind(
                            "JSON nested 50,000 deep",
                            QUICK,
                            () -> send(
                                    server, server.request("/v1/links"), HttpRequest.BodyPublishers.ofByteArray(deep))),
                    new Kind(
                            "A gzip bomb as a body",
                            QUICK,
                            () -> send(
                                    server,
                                    server.request("/v1/links").header("content-encoding", "gzip"),
                                    HttpRequest.BodyPublishers.ofByteArray(bomb))),
                    new Kind(
                            "A gzip bomb as a job's file",
                            Duration.ofSeconds(30),
                            () -> "job "
                                    + ChildJob.start(server, bombFile)
                                            .await(server, _ -> false)
                                            .path("state")
                                            .asText()),
                    new Kind(
                            "Headers of 40 KB",
                            QUICK,
                            () -> drip(server, post + "X-Padding: " + "x".repeat(40_000) + "\r\n\r\n")),
                    new Kind(
                            "Headers at a byte a second",
                            Duration.ofSeconds(15),
                            () -> drip(server, post + "X-Padding: ")),
                    new Kind(
                            "A body at a byte a second",
                            Duration.ofSeconds(35),
                            () -> drip(server, post + "Content-Length: 1000\r\n\r\n")));
            List<Result> results = new ArrayList<>();
            for (Kind kind : kinds) {
                try {
                    results.add(attempt(
                            kind,
                            atOnce,
                            () -> rig.tapOnce(code) == 302 && !rig.newLink().isEmpty()));
                } catch (ExecutionException | UncheckedIOException e) {
                    throw new IllegalStateException(
                            kind.what() + " got no answer. The server said:\n" + server.output(), e);
                }
            }
            return results;
        }
    }

    private static Result attempt(Kind kind, int atOnce, BooleanSupplier serving)
            throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        Set<String> results = new TreeSet<>();
        boolean served;
        try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<String>> attempts = Stream.generate(() -> callers.submit(kind.attempt()))
                    .limit(atOnce)
                    .toList();
            served = serving.getAsBoolean();
            for (Future<String> attempt : attempts) {
                results.add(attempt.get());
            }
        }
        long nanos = System.nanoTime() - start;
        boolean refused = results.stream().allMatch(outcome -> outcome.matches("4\\d\\d|503|closed|job failed"));
        return Result.of(
                        kind.what() + ", " + atOnce + " at once",
                        Result.format("%s in %.1f s", String.join(" or ", results), nanos / 1e9))
                .against(
                        "refused in " + kind.limit().toSeconds() + " s; service goes on",
                        refused && nanos <= kind.limit().toNanos() && served && serving.getAsBoolean());
    }

    private static String send(ServeProcess server, HttpRequest.Builder request, HttpRequest.BodyPublisher body) {
        return Integer.toString(server.send(
                        request.header("content-type", "application/json").POST(body),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode());
    }

    /** Sends the start of a request, then one byte a second for a minute, or until the server answers or hangs up. */
    private static String drip(ServeProcess server, String start) throws IOException {
        try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
            socket.setSoTimeout(1_000);
            socket.getOutputStream().write(start.getBytes(UTF_8));
            for (int seconds = 0; seconds < 60; seconds++) {
                try {
                    String statusLine = new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8);
                    return statusLine.isEmpty() ? "closed" : statusLine.split(" ")[1];
                } catch (SocketTimeoutException nothingYet) {
                    socket.getOutputStream().write('x');
                }
            }
            return "still open";
        } catch (SocketException reset) {
            return "closed";
        }
    }

    private static byte[] gzippedZeros(int megabytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            for (int i = 0; i < megabytes; i++) {
                gzip.write(new byte[MB]);
            }
        }
        return packed.toByteArray();
    }
}
