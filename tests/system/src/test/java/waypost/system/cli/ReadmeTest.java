package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.kit.SharedData;
import waypost.system.support.cli.Bash;

/** Follows the README in a copy of the sources, which has to build itself first, as a fresh clone does. */
@Tag("heavy")
class ReadmeTest {
    private static final Set<String> NOT_CLONED = Set.of(".git", "target", "data", "demo-data", ".aws-sam");

    @TempDir
    Path clone;

    @Test
    void theCommandsOfTryItWork() throws IOException {
        copy(SharedData.projectRoot(), clone, 0);
        String section = Files.readString(clone.resolve("README.md"))
                .split("## Try it")[1]
                .split("\n## ")[0];
        String script = Pattern.compile("(?s)```sh\n(.*?)```")
                .matcher(section)
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        Bash bash = new Bash(clone);

        try (Bash.Server server = bash.serve("./waypost serve --port 0")) {
            String printed = bash.run(script.replace("http://127.0.0.1:8080", server.url()));

            // curl succeeds whatever the status, so what it printed is checked too.
            assertThat(printed)
                    .containsSubsequence("\"shortUrl\"", " 302 ", "1 click", "Made 2 links", "short_url", server.url())
                    .doesNotContain("about:blank");
        }
    }

    /** Output folders lie at the root or in a module, two levels down. Deeper ones of those names are source. */
    private static void copy(Path from, Path to, int depth) throws IOException {
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.toList()) {
                String name = entry.getFileName().toString();
                if (depth > 2 || !NOT_CLONED.contains(name)) {
                    Files.copy(entry, to.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
                    if (Files.isDirectory(entry)) {
                        copy(entry, to.resolve(name), depth + 1);
                    }
                }
            }
        }
    }
}
