package waypost.system.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import waypost.rig.emulator.Daemon;
import waypost.rig.template.Deployment;

@Tag("cfn-lint")
class CfnLintTest {
    @Test
    void everyTemplatePasses() throws IOException, InterruptedException {
        // The conda package's cfn-lint script is broken, so Python calls its entry point.
        List<String> command = new ArrayList<>(List.of(
                Daemon.PYTHON.toString(),
                "-W",
                "ignore",
                "-c",
                "from cfnlint.runner import main; main()",
                "template.yaml"));
        try (Stream<Path> files = Files.list(Deployment.PROJECT.resolve("infra"))) {
            files.map(Path::toString).filter(name -> name.endsWith(".yaml")).forEach(command::add);
        }
        command.add("functions/redirect/target/edge-functions.yaml");
        ProcessBuilder lint = new ProcessBuilder(command)
                .directory(Deployment.PROJECT.toFile())
                .redirectErrorStream(true);
        lint.environment().put("AWS_EC2_METADATA_DISABLED", "true");

        Process process = lint.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isBlank();
        assertThat(process.waitFor()).isZero();
    }
}
