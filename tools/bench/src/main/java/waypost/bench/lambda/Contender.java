package waypost.bench.lambda;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import waypost.bench.Result;
import waypost.bench.rig.Programs;
import waypost.rig.runtime.Image;
import waypost.rig.runtime.Sandbox;

/** A packaged function, and the ways in which one of its environments is timed. Every tap is of another link. */
record Contender(Image image, Map<String, String> environment, String event) {
    /** @param peakMegabytes resident, or 0 where the system does not tell */
    record Warm(double cpuMillis, double wallMillis, long peakMegabytes) {}

    /** Longer than dynalite keeps an idle connection. */
    private static final Duration FROZEN = Duration.ofMillis(6500);

    static String code(int link) {
        return Result.format("%07d", link);
    }

    static String destination(int link) {
        return "https://shop.example/sale?c=" + link;
    }

    double millisFromStartToAnswer() throws IOException {
        long start = System.nanoTime();
        try (Sandbox sandbox = new Sandbox(image, environment, Sandbox.Start.ON_DEMAND)) {
            tap(sandbox, 0);
            return millisSince(start);
        }
    }

    double millisOfFirstCall() throws IOException {
        try (Sandbox sandbox = new Sandbox(image, environment, Sandbox.Start.ON_DEMAND)) {
            sandbox.awaitReady();
            return timeFirstCall(sandbox);
        }
    }

    /** The process is frozen in place of a snapshot, so that it loses its connections and compiles nothing meanwhile. */
    double millisOfFirstCallAfterRestore() throws IOException, InterruptedException {
        try (Sandbox sandbox = new Sandbox(image, environment, Sandbox.Start.SNAP_START)) {
            sandbox.awaitCheckpoint();
            signal(sandbox, "-STOP");
            Thread.sleep(FROZEN);
            signal(sandbox, "-CONT");
            sandbox.restore();
            sandbox.awaitReady();
            return timeFirstCall(sandbox);
        }
    }

    /** Warms up on the first half of the links, and measures the second. */
    Warm warm(int links, Sandbox.Start start) throws IOException {
        int half = links / 2;
        try (Sandbox sandbox = new Sandbox(image, environment, start)) {
            sandbox.restore();
            IntStream.range(0, half).forEach(link -> tap(sandbox, link));
            Duration cpuBefore = cpu(sandbox);
            long startNanos = System.nanoTime();
            IntStream.range(half, 2 * half).forEach(link -> tap(sandbox, link));
            double wall = millisSince(startNanos);
            return new Warm(cpu(sandbox).minus(cpuBefore).toNanos() / 1e6 / half, wall / half, peakMegabytes(sandbox));
        }
    }

    private double timeFirstCall(Sandbox sandbox) {
        long start = System.nanoTime();
        tap(sandbox, 0);
        return millisSince(start);
    }

    private void tap(Sandbox sandbox, int link) {
        String reply = sandbox.invoke(event.replace("spring-sale", code(link)));
        if (!reply.contains("\"statusCode\":302") || !reply.contains('"' + destination(link) + '"')) {
            throw new IllegalStateException(image.handler() + " answered " + reply);
        }
    }

    private static void signal(Sandbox sandbox, String signal) {
        Programs.run(
                List.of("bash", "-c", "kill " + signal + " " + sandbox.process().pid()));
    }

    private static Duration cpu(Sandbox sandbox) {
        return sandbox.process().info().totalCpuDuration().orElseThrow();
    }

    private static long peakMegabytes(Sandbox sandbox) throws IOException {
        Path status = Path.of("/proc", Long.toString(sandbox.process().pid()), "status");
        if (!Files.exists(status)) {
            return 0;
        }
        return Files.readAllLines(status).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .sum();
    }

    private static double millisSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
