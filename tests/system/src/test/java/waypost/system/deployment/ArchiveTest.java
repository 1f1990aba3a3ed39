package waypost.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.embedded.folder.DataFolder;
import waypost.kit.SharedData;
import waypost.local.Credentials;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Bash;

@Tag("heavy")
@Tag("packaged")
class ArchiveTest {
    @Test
    void unpackedElsewhereItServesAndMakesACampaign(@TempDir Path temporary) throws IOException {
        Path elsewhere = Files.createDirectory(temporary.resolve("with a space"));
        Bash bash = new Bash(elsewhere);
        // No Maven repository and no checkout can be found from here.
        bash.environment().keySet().retainAll(Set.of("PATH", "JAVA_HOME"));
        bash.environment().put("HOME", elsewhere.toString());
        bash.environment()
                .put(
                        "BUILT",
                        SharedData.projectRoot().resolve("tools/cli/target").toString());
        bash.run(
                "tar -xzf \"$BUILT\"/waypost-*.tar.gz && ln -s waypost-*/bin/waypost waypost && test -f waypost-*/LICENSE");
        bash.environment().remove("BUILT");

        try (Bash.Server server = bash.serve("./waypost serve --port 0")) {
            String key =
                    Credentials.read(new DataFolder(elsewhere.resolve("data"))).apiKey();
            bash.environment().putAll(Map.of("WAYPOST_URL", server.url(), "WAYPOST_KEY", key));
            Files.writeString(elsewhere.resolve("customers.csv"), "id\n7\n");
            bash.run(
                    "./waypost campaigns import customers.csv --name Sale --destination 'https://example.com/{id}' --out links.csv");

            BrandClient brand = new BrandClient(URI.create(server.url()), "", key);
            String link =
                    Files.readAllLines(elsewhere.resolve("links.csv")).get(1).split(",")[1];
            assertThat(brand.with("user-agent", Waypost.ANDROID).get(link).location())
                    .isEqualTo("https://example.com/7");
            brand.awaitClicks("/v1/stats", 1);
            assertThat(bash.run("./waypost sql 'SELECT count(*) + 41 FROM clicks'"))
                    .contains("42");
            assertThat(bash.run("./waypost --version")).matches("Waypost [0-9.]+\n");
            brand.get("/console/").expect(200);
        }

        assertThat(bash.run("ls .cache/waypost")).matches("command-\\d+\\.jsa\nserve-\\d+\\.jsa\n");
        assertThat(
                        bash.run(
                                "touch -t 202001010000 waypost-*/lib/*.jar && ./waypost --version >/dev/null && ls .cache/waypost/command-*"))
                .as("other jars have saved classes of their own")
                .hasLineCount(2);
        assertThat(bash.run("XDG_CACHE_HOME=customers.csv ./waypost --version"))
                .as("with no folder for them")
                .matches("Waypost [0-9.]+\n");
    }
}
