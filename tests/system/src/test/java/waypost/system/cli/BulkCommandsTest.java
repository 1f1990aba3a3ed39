package waypost.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import waypost.system.support.Answer;
import waypost.system.support.BrandClient;
import waypost.system.support.Waypost;
import waypost.system.support.cli.Shell;

/** The commands that change many links. */
class BulkCommandsTest {
    private final Waypost waypost = Waypost.shared();
    private final BrandClient brand = waypost.newBrand();
    private final Shell shell = Shell.of(waypost, brand.key());
    private final String link = "/v1/links/"
            + brand.create(Map.of("destination", "https://old.example/a", "title", "Spring", "tags", List.of("sms")))
                    .text("code");

    @TempDir
    Path folder;

    @Test
    void aDryRunShowsTheChangesAndHowToMakeThem() {
        String report = shell.ok("bulk edit --where-tag sms --clear title --folder Print --dry-run")
                .out();

        assertThat(report).contains("would change 1 of 1 link", "title: Spring -> (none)", "folder: (none) -> Print");
        assertThat(brand.get(link).text("title")).isEqualTo("Spring");

        String run = report.substring(report.indexOf("jobs run ")).strip();
        assertThat(shell.ok(run + " --out -").out()).contains("earlier_title", "Spring");
        assertThat(brand.get(link).text("folder")).isEqualTo("Print");
        assertThat(shell.ok("jobs list --edits").out().lines().filter(line -> line.startsWith("job_")))
                .hasSize(2);
    }

    @Test
    void aPersonIsAskedAfterTheDryRun() {
        Path out = folder.resolve("changes.csv");

        shell.onTerminal(100).typing("n\n").run("bulk delete --all --out", out).expect(1);
        assertThat(brand.get(link).text("state")).isEqualTo("active");

        shell.onTerminal(100).typing("y\n").ok("bulk delete --all --out", out);
        assertThat(brand.get(link).text("state")).isEqualTo("deleted");
        assertThat(out).content().contains("changed,active,deleted");
    }

    @Test
    void hostsTagsAndAnEditedExportAreChanged() throws IOException {
        shell.ok("bulk move-host old.example shop.example --out -");
        shell.ok("bulk rename-tag sms text --out", folder.resolve("renamed.xlsx"));
        assertThat(folder.resolve("renamed.xlsx")).binaryContent().startsWith('P', 'K');
        Path file = Files.writeString(
                folder.resolve("links.csv"),
                shell.ok("links export --out -").out().replace("Spring", "Autumn"));

        assertThat(shell.ok("bulk apply", file, "--out", folder.resolve("changes.csv"))
                        .out())
                .contains("Changed 1 of 1 link");

        Answer now = brand.get(link);
        assertThat(List.of(now.text("destination"), now.text("tags/0"), now.text("title")))
                .containsExactly("https://shop.example/a", "text", "Autumn");
        assertThat(shell.run("bulk deactivate").expect(2).err()).contains("--all");
    }
}
