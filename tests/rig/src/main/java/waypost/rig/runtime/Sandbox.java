package waypost.rig.runtime;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.amazonaws.services.lambda.runtime.serialization.PojoSerializer;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.utilslite.SdkInternalThreadLocal;
import waypost.rig.runtime.RuntimeApi.Signal;

/** One execution environment: a JVM that holds the runtime client and an image, and nothing of this class path. */
public final class Sandbox implements AutoCloseable {
    /** How an environment starts. */
    public enum Start {
        ON_DEMAND,
        /** Runs the checkpoint and restore hooks as SnapStart does, though in one process and with no snapshot. */
        SNAP_START
    }

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final RuntimeApi api = new RuntimeApi();
    private final Path log;
    private final Process process;

    public Sandbox(Image image, Map<String, String> environment, Start start) throws IOException {
        log = Files.createTempFile(image.folder(), "output", ".log");
        ProcessBuilder builder = new ProcessBuilder(command(image))
                .directory(image.folder().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Map<String, String> variables = builder.environment();
        variables.clear();
        variables.putAll(environment);
        // Lambda uses the quick compiler alone except under SnapStart, and a function's own options come after that.
        variables.merge(
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=" + (start == Start.SNAP_START ? 4 : 1),
                (own, usual) -> usual + " " + own);
        variables.put("AWS_LAMBDA_RUNTIME_API", api.address());
        variables.put("AWS_LAMBDA_INITIALIZATION_TYPE", start == Start.SNAP_START ? "snap-start" : "on-demand");
        variables.put("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", Integer.toString(image.memoryMb()));
        variables.put("LAMBDA_TASK_ROOT", image.folder().toString());
        // No library may go looking for the instance metadata address.
        variables.put("AWS_EC2_METADATA_DISABLED", "true");
        variables.put("AWS_EMF_ENVIRONMENT", "Lambda");
        process = builder.start();
        var _ = process.onExit().thenRun(() -> api.signals.add(new Signal.Failed("the runtime exited")));
    }

    /** Waits for the point at which SnapStart would take its snapshot. */
    public void awaitCheckpoint() {
        await(Signal.Checkpointed.class);
    }

    public void restore() {
        api.restore();
    }

    public void awaitReady() {
        await(Signal.Ready.class);
    }

    /** Gives the function's response, or throws with its error and its log. */
    public String invoke(String event) {
        api.offer(event);
        return await(Signal.Answered.class).response();
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** What the function has written to its log. */
    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        api.close();
    }

    private <T extends Signal> T await(Class<T> wanted) {
        try {
            while (true) {
                Signal signal = api.signals.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                if (wanted.isInstance(signal)) {
                    return wanted.cast(signal);
                }
                if (signal == null || signal instanceof Signal.Failed) {
                    throw new IllegalStateException((signal == null ? "no answer" : signal) + "\n" + output());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static List<String> command(Image image) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xmx" + image.memoryMb() * 85 / 100 + "m",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                // Without this, org.crac finds no runtime and the checkpoint hooks silently never run.
                "-Dorg.crac.Core.Compat=com.amazonaws.services.lambda.crac",
                "-cp",
                Stream.of(AWSLambda.class, Context.class, PojoSerializer.class, SdkInternalThreadLocal.class)
                        .map(Sandbox::jar)
                        .collect(Collectors.joining(File.pathSeparator)),
                AWSLambda.class.getName(),
                image.handler());
    }

    private static String jar(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
