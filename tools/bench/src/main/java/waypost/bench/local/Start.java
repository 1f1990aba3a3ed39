package waypost.bench.local;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.http.HttpResponse;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import waypost.bench.Benchmark;
import waypost.bench.Result;
import waypost.bench.Trial;
import waypost.bench.rig.Median;
import waypost.bench.rig.Programs;
import waypost.bench.rig.Rig;
import waypost.kit.child.ServeProcess;

/** {@code ./waypost serve}, already built, from the command to its first 302. */
public final class Start implements Benchmark {
    private static final int ROUNDS = 9;

    /** Half of what a start takes with no saved classes. */
    private static final int TARGET = 27;

    private record Round(double reference, double start) {}

    @Override
    public String name() {
        return "start";
    }

    @Override
    public List<Result> run(Trial trial) throws Exception {
        Programs.run(List.of(trial.project().resolve("waypost").toString(), "--version"));
        Path data = trial.folder().resolve("data");
        String code;
        try (ServeProcess server = ServeProcess.byLauncher(data)) {
            code = server.call("POST", "/v1/links", Rig.LINK).path("code").asText();
        }
        try (DirectoryStream<Path> saved =
                Files.newDirectoryStream(trial.project().resolve("target/launch/cli"), "serve-*.jsa")) {
            for (Path file : saved) {
                Files.delete(file);
            }
        }
        double afterBuild = millisToRedirect(data, code);

        List<Round> rounds = new ArrayList<>();
        while (rounds.size() < trial.scaled(ROUNDS)) {
            rounds.add(new Round(millisForOneLine(), millisToRedirect(data, code)));
        }
        double start = Median.of(rounds, Round::start);
        double reference = Median.of(rounds, Round::reference);
        return List.of(
                Result.of("Start to first 302", Result.format("%.1f×: %,.0f ms", start / reference, start))
                        .beside(Result.format("a JVM that prints one line: %,.0f ms", reference))
                        .against("≤ " + TARGET + "×", start / reference <= TARGET),
                Result.of(
                        "The same after a build, with no saved classes",
                        Result.format("%.1f×: %,.0f ms", afterBuild / reference, afterBuild)));
    }

    private static double millisToRedirect(Path data, String code) throws IOException {
        long started = System.nanoTime();
        try (ServeProcess server = ServeProcess.byLauncher(data)) {
            int status = server.send(server.request("/" + code), HttpResponse.BodyHandlers.discarding())
                    .statusCode();
            if (status != 302) {
                throw new IllegalStateException("the first tap got " + status);
            }
            return (System.nanoTime() - started) / 1e6;
        }
    }

    private static double millisForOneLine() throws URISyntaxException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path classes = Path.of(OneLine.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        long started = System.nanoTime();
        Programs.run(List.of(java.toString(), "-cp", classes.toString(), OneLine.class.getName()));
        return (System.nanoTime() - started) / 1e6;
    }
}
